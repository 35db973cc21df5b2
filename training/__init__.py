"""Builds the models that cvformat ships. See docs/development.md."""
