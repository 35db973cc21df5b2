"""Invented CVs and references, with their labels."""
