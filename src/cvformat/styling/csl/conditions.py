"""The tests of `cs:if` and `cs:else-if`."""

from xml.etree.ElementTree import Element

from cvformat.styling.csl.item import Item


def holds(branch: Element, item: Item, positions: frozenset[str]) -> bool:
    """`positions` are the values of the `position` test that hold; in a bibliography there are none."""
    match = branch.get("match", "all")
    combine = all if match == "all" else any

    def test(name: str, values: list[str]) -> bool:
        if name in ("type", "locator"):  # An item has one of each, so "all" can only mean "any".
            return (item.type if name == "type" else item.label) in values
        if name == "is-uncertain-date":
            return combine(value in item.dates and item.dates[value].circa for value in values)
        if name == "disambiguate":
            return item.disambiguated
        true = {"variable": item.present, "is-numeric": item.numeric, "position": positions}.get(name)
        return true is not None and combine(value in true for value in values)

    met = combine(test(name, values.split()) for name, values in branch.items() if name != "match")
    return not met if match == "none" else met
