"""`cvformat completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from cvformat.cli.console import emit

SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for tab completion in a shell.

    \b
    Examples:
      cvformat completion bash >> ~/.bashrc
      cvformat completion fish > ~/.config/fish/completions/cvformat.fish
    """
    emit(SHELLS[shell](ctx.find_root().command, {}, "cvformat", "_CVFORMAT_COMPLETE").source() + "\n")
