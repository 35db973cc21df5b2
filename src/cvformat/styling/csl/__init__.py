"""Bibliographies by the CSL 1.0.2 specification and, where that is silent, as citeproc-js prints them."""
