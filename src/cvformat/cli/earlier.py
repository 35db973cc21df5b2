"""Telling an earlier run's result from a CV, where the output lies in a folder that is being read.

The two can look alike, so each such result leaves an empty file in the cache, named for its path and content.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cvformat.source import cache_folder


def is_earlier_result(path: Path) -> bool:
    try:
        return _receipt(path).exists()
    except OSError:
        return False


def remember_result(path: Path) -> None:
    """Without a cache that can be written, the next run asks that the result be deleted first."""
    with suppress(OSError):
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(path: Path) -> Path:
    return cache_folder() / "results" / sha256(os.fsencode(path.resolve()) + b"\0" + path.read_bytes()).hexdigest()
