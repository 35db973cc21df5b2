"""Moved to `registry`."""

from cvformat.api.registry import *  # noqa: F403
