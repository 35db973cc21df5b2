"""Works as a styled list."""

from collections.abc import Sequence
from importlib import import_module

from cvformat.model import Record, Report
from cvformat.styling.options import Options

__all__ = ["Options", "render"]


def render(records: Sequence[Record], target: str, options: Options, report: Report) -> str | bytes:
    """The works of the records as one list in the target's markup; bytes for "docx"."""
    from cvformat.styling.blocks import make_block  # Every command imports this package; few need the engine.

    block = make_block(records, options, report, with_bold=target != "text")
    if options.template:
        from cvformat.styling.templates import through_template

        block = through_template(block, target, options)
    written: str | bytes = import_module(f"cvformat.styling.targets.{target}").write(block, options, report)
    return written
