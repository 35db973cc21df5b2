"""The tests of `cs:if` and `cs:else-if`."""

from __future__ import annotations

from collections.abc import Callable
from xml.etree.ElementTree import Element

from cvformat.styling.csl.item import Context

Test = Callable[[Context], bool]


def compile_test(element: Element, positions: frozenset[str]) -> Test:
    """`positions` are the values of the `position` test that hold; in a bibliography there are none."""
    match = element.get("match", "all")
    conditions = {name: frozenset(values.split()) for name, values in element.items() if name != "match"}
    tests = [_test(name, values, match == "all", positions) for name, values in conditions.items()]
    if match == "none":
        return (
            (lambda context: not tests[0](context))
            if len(tests) == 1
            else lambda context: not any(t(context) for t in tests)
        )
    if len(tests) == 1:
        return tests[0]
    combine = all if match == "all" else any
    return lambda context: combine(test(context) for test in tests)


def _test(name: str, values: frozenset[str], every: bool, positions: frozenset[str]) -> Test:
    combine = all if every else any
    if name == "type":
        return lambda context: context.item.type in values  # An item has one type, so "all" can only mean "any".
    if name == "variable":
        if every:
            return lambda context: values <= context.item.present
        return lambda context: not values.isdisjoint(context.item.present)
    if name == "is-numeric":
        return lambda context: combine(value in context.item.numeric for value in values)
    if name == "is-uncertain-date":
        return lambda context: combine(
            value in context.item.dates and context.item.dates[value].circa for value in values
        )
    if name == "locator":
        return lambda context: context.item.label in values
    if name == "disambiguate":
        return lambda context: context.item.disambiguated
    holds = name == "position" and combine(value in positions for value in values)
    return lambda context: holds
