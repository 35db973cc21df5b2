"""Replies on disk, one file for each request."""

import json
import tempfile
import time
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from cvformat.model import Report
from cvformat.source import cache_folder


class Reply(NamedTuple):
    message: dict[str, Any]
    days: float  # Since it came.


class Cache:
    def __init__(self, name: str, report: Report) -> None:
        self._folder = cache_folder() / name
        self._report = report
        self._writable = True

    def get(self, request: str) -> Reply | None:
        """A damaged file counts as none."""
        path = self._path(request)
        try:
            message, age = json.loads(path.read_bytes()), time.time() - path.stat().st_mtime
        except (OSError, ValueError):
            return None
        return Reply(message, age / 86400) if isinstance(message, dict) else None

    def put(self, request: str, message: dict[str, Any]) -> None:
        if not self._writable:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as draft:
                draft.write(json.dumps(message).encode())
            Path(draft.name).replace(self._path(request))
        except OSError as error:
            self._writable = False
            hint = "set CVFORMAT_CACHE_DIR to a folder that you may write to"
            self._report.note("no-cache", f"cannot keep replies in {self._folder}: {error.strerror}", hint=hint)

    def _path(self, request: str) -> Path:
        return self._folder / f"{sha256(request.encode()).hexdigest()}.json"
