"""`cvformat review`."""

from pathlib import Path
from threading import Thread
from typing import Any

import click

from cvformat.cli import options
from cvformat.cli.console import emit, say
from cvformat.cli.sync import list_argument, run_sync, source_argument, to_option


@click.command()
@source_argument
@list_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The port, if not any free one.")
@click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it.")
@to_option
@options.me
@options.reading
@options.verbose
def review(source: str, path: Path, port: int, no_browser: bool, **values: Any) -> None:
    """Sync, then correct the list in a browser.

    The page is served to this machine alone. Each change is saved to LIST at once; Ctrl-C ends it.

    \b
    Example:
      cvformat review cv.pdf pubs.bib
    """
    import webbrowser

    from cvformat.editor.server import Editor
    from cvformat.editor.session import Session

    record, tracked_list, _ = run_sync(source, path, values, check=False)
    editor = Editor(Session(record, tracked_list), f"{Path(source).name} → {path.name}", port)
    say("Correct the list on this page. Each change is saved at once; Ctrl-C ends it.")
    emit(f"{editor.url}\n")
    if not no_browser:  # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(editor.url,), daemon=True).start()
    editor.server.serve_forever()
    editor.lock.acquire()  # A change that is being saved is finished first.
