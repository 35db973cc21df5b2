"""Flat spans as nested markup, and how deep data is nested."""

from collections.abc import Iterable, Sequence

Wrapper = tuple[str, str]  # What opens a stretch of markup, and what closes it.


def nest(runs: Iterable[tuple[str, Sequence[Wrapper]]]) -> str:
    """Join the runs, each inside its wrappers. A wrapper that neighbours share is opened once."""
    output: list[str] = []
    stack: list[Wrapper] = []
    for text, wrappers in runs:
        kept = 0
        while kept < len(stack) and stack[kept] in wrappers:
            kept += 1
        while len(stack) > kept:
            output.append(stack.pop()[1])
        for wrapper in wrappers:
            if wrapper not in stack:
                stack.append(wrapper)
                output.append(wrapper[0])
        output.append(text)
    output += [close for _, close in reversed(stack)]
    return "".join(output)


def depth(data: object) -> int:
    """How many lists and dicts lie within each other, at the most."""
    level, count = [data], 0
    while inner := [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]:
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
        count += 1
    return count
