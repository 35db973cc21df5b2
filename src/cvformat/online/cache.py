"""Replies on disk, one file for each address."""

import json
import os
import tempfile
import time
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from cvformat.model import Report

FRESH_DAYS = 30  # A paper that was in press gets its pages, and one that Crossref lacked gets a DOI.


class Reply(NamedTuple):
    message: dict[str, Any]
    fresh: bool


class Cache:
    def __init__(self, report: Report) -> None:
        root = os.environ.get("CVFORMAT_CACHE_DIR") or platformdirs.user_cache_dir("cvformat", appauthor=False)
        self._folder = Path(root, "crossref")
        self._report = report
        self._writable = True

    def get(self, address: str) -> Reply | None:
        """A damaged file counts as none."""
        path = self._path(address)
        try:
            message, age = json.loads(path.read_bytes()), time.time() - path.stat().st_mtime
        except (OSError, ValueError):
            return None
        return Reply(message, age < FRESH_DAYS * 86400) if isinstance(message, dict) else None

    def put(self, address: str, message: dict[str, Any]) -> None:
        if not self._writable:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as draft:
                draft.write(json.dumps(message).encode())
            Path(draft.name).replace(self._path(address))
        except OSError as error:
            self._writable = False
            hint = "set CVFORMAT_CACHE_DIR to a folder that you may write to"
            self._report.note("no-cache", f"cannot keep replies in {self._folder}: {error.strerror}", hint=hint)

    def _path(self, address: str) -> Path:
        return self._folder / f"{sha256(address.encode()).hexdigest()}.json"
