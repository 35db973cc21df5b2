"""The public names and flags are promises. A line of surface.txt may be added, but never changed or removed.

After adding to the surface on purpose: python tests/api/test_surface.py > tests/api/surface.txt
"""

import dataclasses
import enum
import inspect
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cvformat
from cvformat.cli import COMMANDS, main
from cvformat.ops.differences import FieldDifference

RESULTS = (FieldDifference,)  # Returned by public functions, though not named in `cvformat`.


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else f"{place}: "
        yield f"{name}({position}{parameter.replace(annotation=parameter.empty)})"


def members(kind):
    if issubclass(kind, enum.Enum):
        return [f"{name} = {member.value}" for name, member in kind.__members__.items()]
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return sorted({*fields, *(name for name in vars(kind) if not name.startswith("_"))})


def surface():
    for name in cvformat.__all__:
        if inspect.isfunction(value := getattr(cvformat, name)):
            yield from parameters(name, value)
    for kind in (*filter(inspect.isclass, (getattr(cvformat, name) for name in cvformat.__all__)), *RESULTS):
        yield kind.__name__
        yield from (f"{kind.__name__}.{member}" for member in members(kind))
    for name in COMMANDS:
        for parameter in main.get_command(click.Context(main), name).params:
            takes = "" if getattr(parameter, "is_flag", True) else " VALUE"
            yield f"cvformat {name} {' '.join(parameter.opts)}{takes}"
            if name in ("convert", "completion"):  # The other commands share these options.
                yield from (f"  {parameter.opts[-1]} {choice}" for choice in getattr(parameter.type, "choices", ()))


def test_the_surface_is_as_promised():
    assert list(surface()) == Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse_and_explains_every_option(name):
    command = main.get_command(click.Context(main), name)
    shown = CliRunner().invoke(main, [name, "--help"]).output
    examples = [line.strip() for line in shown.splitlines() if line.strip().startswith(f"cvformat {name}")]
    assert examples
    for example in examples:
        command.make_context(name, shlex.split(example.partition(" >")[0])[2:])
    assert shown.isascii()
    assert all(parameter.help for parameter in command.params if isinstance(parameter, click.Option))


if __name__ == "__main__":
    print(*surface(), sep="\n")
