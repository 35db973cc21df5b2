"""Many files, read on all cores."""

from __future__ import annotations

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import active_children
from pathlib import Path
from typing import Any

from cvformat.api.batch import read_files
from cvformat.api.registry import ReaderName
from cvformat.cli.console import progress_bar
from cvformat.model import Record

MOST_WORKERS = 61  # Windows allows no more.


def read_on_all_cores(files: dict[Path, Path | None], format: ReaderName | None, **settings: Any) -> dict[Path, Record]:
    """A worker that dies takes all unread files with it, so those are read again, each by a worker of its own."""
    if settings.get("model"):  # It has its own progress bar, and the files are read in turn.
        return read_files(files, format, executor=None, progress=None, **settings)
    records = _read_in_a_pool(files, format, settings)
    for path, record in records.items():
        if any(diagnostic.code == "internal" for diagnostic in record.diagnostics):
            records[path] = _read_in_a_pool({path: files[path]}, format, settings)[path]
    return records


def _read_in_a_pool(
    files: dict[Path, Path | None], format: ReaderName | None, settings: dict[str, Any]
) -> dict[Path, Record]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = max(1, min(cores, len(files), MOST_WORKERS))
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        with progress_bar("file") as progress:
            return read_files(files, format, executor=pool, progress=progress, **settings)
    except KeyboardInterrupt:
        for worker in active_children():  # They ignore the signal, and one may be deep in a long file.
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
