"""Flat spans as nested markup."""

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
