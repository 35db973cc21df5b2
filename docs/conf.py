"""Builds the manual: sphinx-build -W docs docs/_build"""

import cvformat

project = "cvformat"
release = version = cvformat.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_click"]
exclude_patterns = ["_build"]
default_role = "code"
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
maximum_signature_line_length = 100

html_title = "cvformat"
html_show_copyright = False
html_theme_options = {"page_width": "1100px", "description": "From a CV to BibTeX, ORCID and styled lists"}
