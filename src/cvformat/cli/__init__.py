"""The command line. A command's module is imported when it is run."""

from __future__ import annotations

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from cvformat import __version__
from cvformat.cli.console import say
from cvformat.model import CvformatError
from cvformat.source import noting_inputs

COMMANDS = ("convert", "sync", "review", "check", "update", "merge", "diff", "coauthors", "styles", "completion")
# Errors that exit 2; the others exit 1.
MISUSE = ("bad-option", "unknown-format", "unknown-style")
INTERRUPTED = 130  # What a shell gives for SIGINT.


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cvformat.cli.{cmd_name}"), cmd_name)
        command.short_help = (command.help or "").partition("\n")[0]  # click would cut it short.
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for meant in [f"convert {args[0]}"] if os.path.exists(args[0]) else get_close_matches(args[0], COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r} (did you mean 'cvformat {meant}'?)")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line_endings(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_line_endings(ctx), noting_inputs():
            return super().invoke(ctx)


@contextmanager
def _one_line_endings(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except CvformatError as error:
        say(str(error))
        ctx.exit(2 if error.diagnostic.code in MISUSE else 1)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        message = " ".join(error.format_message().split()).rstrip(".")
        say(f"error[usage]: {message[:1].lower()}{message[1:]}; see '{(error.ctx or ctx).command_path} --help'")
        ctx.exit(2)
    except KeyboardInterrupt:
        say("interrupted")
        ctx.exit(INTERRUPTED)


@click.group(
    "cvformat", cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="cvformat %(version)s")
def main() -> None:
    """Read the publications in a CV; write BibTeX, CSL-JSON, ORCID XML and styled bibliographies.

    \b
    Examples:
      cvformat convert cv.pdf -o pubs.bib
      cvformat convert --help
    """
    # A run makes few cycles, and looking for them takes a tenth of a short one: look seldom, and not at the end.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The models are small: NumPy's other threads would only spin.
