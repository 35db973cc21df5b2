"""Inline LaTeX, HTML and Markdown, to and from `Text`."""
