"""What the user sees: results on stdout; diagnostics, progress and the summary on stderr."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from cvformat.model import CvformatError, Diagnostic

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A terminal would obey these.


def say(line: str) -> None:
    if sys.stderr:  # Where it is closed, print would put the line into the result.
        print(_CONTROL.sub("\ufffd", line), file=sys.stderr, flush=True)


def tell(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        say(" ".join(str(diagnostic).splitlines()))


def emit(result: str | bytes) -> None:
    """A pipe or file gets UTF-8, whatever the locale; a terminal gets what it can show."""
    data = result if isinstance(result, bytes) else result.encode("utf-8", "replace")
    if not sys.stdout:
        raise CvformatError("cannot-write", "cannot write the result: stdout is closed", hint="give -o FILE")
    if sys.stdout.isatty():
        data = _CONTROL.sub("\ufffd", data.decode("utf-8-sig").replace("\r", "")).encode(sys.stdout.encoding, "replace")
    try:
        rest = memoryview(data)
        while rest:  # Without a buffer, a write may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # click ends the run quietly.
    except OSError as error:
        sys.stdout = None  # Or Python would try the rest of the buffer again as it exits, and print that failure.
        raise CvformatError("cannot-write", f"cannot write the result: {error.strerror}") from error


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None] | None]:
    """A function of (done, total) that draws a bar, or None where stderr is no terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would be running when the workers are forked.
    with tqdm(unit=unit, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
