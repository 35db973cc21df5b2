"""Inline LaTeX to `Text` and back."""

from cvformat.markup.latex.decoder import decode, is_understood, text_branch
from cvformat.markup.latex.encoder import encode, to_ascii

__all__ = ["decode", "encode", "is_understood", "text_branch", "to_ascii"]
