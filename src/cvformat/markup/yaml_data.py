"""YAML text to data as its author means it: "no", "010" and "2301.00010" stay text, and aliases cannot explode."""

import re
from typing import Any

import yaml

from cvformat.markup.nesting import depth
from cvformat.model import CvformatError
from cvformat.source import Source

MAX_YAML_DEPTH = 100
MAX_ALIASED = 10_000_000  # Characters that all the aliases of a file stand for.

_WORDS = dict.fromkeys(("", "~", "null", "Null", "NULL")) | {"true": True, "false": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # Pasting leaves them.


class YamlMapping(dict[str, Any]):
    """A mapping, with the line on which it starts."""

    line = 1


def parse_yaml(text: str, source: Source) -> list[Any]:
    """Each document of the text, which starts on the first line of `source`. Tags are ignored."""
    stack: list[tuple[Any, int, list[Any]]] = [(None, 0, [])]  # Each open collection's start, size then, and parts.
    anchors: dict[str, tuple[Any, int]] = {}
    size = aliased = 0
    event: Any
    try:
        for event in yaml.parse(_CONTROL.sub(" ", text), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            start, before = event, size
            if isinstance(event, yaml.ScalarEvent):
                value: Any = event.value
                size += len(value) + 1
                if not event.style:
                    value = int(value) if _INTEGER.fullmatch(value) else _WORDS.get(value, value)
            elif isinstance(event, yaml.CollectionEndEvent):
                start, before, value = stack.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    value = _mapping(value, start.start_mark.line + 1)
            elif isinstance(event, yaml.AliasEvent):
                value, more = anchors.get(event.anchor or "", (f"*{event.anchor}", 0))
                size += more
                aliased += more + MAX_ALIASED * (len(stack) + depth(value) > MAX_YAML_DEPTH)
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append((event, size, []))
                size += 1
            if aliased > MAX_ALIASED or len(stack) > MAX_YAML_DEPTH:
                excess = f"is nested more than {MAX_YAML_DEPTH} deep, or its aliases stand for over 10 MB"
                raise CvformatError("limit", f"the YAML {excess}", source.at(event.start_mark.line + 1), "simplify it")
            if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent | yaml.AliasEvent):
                stack[-1][2].append(value)
                if start.anchor:
                    anchors[start.anchor] = (value, size - before)
    except yaml.YAMLError as error:
        mark, hint = getattr(error, "problem_mark", None), "indent with spaces, and quote a value that holds ': '"
        message = f"this is not YAML: {getattr(error, 'problem', error)}"
        raise CvformatError(
            "limit" if "nesting depth" in message else "bad-yaml", message, source.at(mark and mark.line + 1), hint
        ) from None
    return stack[0][2]


def _mapping(parts: list[Any], line: int) -> YamlMapping:
    mapping = YamlMapping(
        zip((key if isinstance(key, str) else str(key) for key in parts[::2]), parts[1::2], strict=True)
    )
    mapping.line = line
    merged = mapping.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        mapping |= {key: other[key] for key in other if key not in mapping} if isinstance(other, dict) else {}
    return mapping
