"""The JSON Schema of the native format, derived from the model's dataclasses."""

from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from cvformat.formats import codec
from cvformat.formats.native import VERSION
from cvformat.model import PartialDate, Record, Span, Style, Text

_ISO_DATE = r"-?\d{4}(-\d\d(-\d\d)?)?~?"


def schema() -> dict[str, Any]:
    """The JSON Schema of the format."""
    definitions: dict[str, Any] = {}
    _schema(Record, definitions)
    record = definitions.pop("Record")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cvformat's native format, version {VERSION}",
        **record,
        "properties": {"$schema": {"type": "string"}, "version": {"const": VERSION}, **record["properties"]},
        "required": ["version"],
        "$defs": definitions,
    }


def _schema(kind: Any, definitions: dict[str, Any], name: str = "") -> dict[str, Any]:
    """The JSON Schema of what `codec.dump` gives for the field `name` of this type. Classes go into `definitions`."""
    if isinstance(kind, UnionType):
        return {"anyOf": [_schema(get_args(kind)[0], definitions, name), {"type": "null"}]}
    if kind is int:
        least, most = codec.BOUNDS.get(name, codec.ANY_COUNT)
        return {"type": "integer", "minimum": least, "maximum": most}
    if kind in codec.SCALARS:
        return {"type": codec.SCALARS[kind]}
    if kind is Style:
        return {"type": "array", "items": {"enum": list(codec.STYLE_NAMES)}}
    if get_origin(kind) is tuple:
        return {"type": "array", "items": _schema(get_args(kind)[0], definitions)}
    if not is_dataclass(kind) and kind is not Span:
        return {"enum": [member.value for member in kind]}
    title = getattr(kind, "__name__", "")
    if title not in definitions:
        definitions[title] = {}  # A date refers to its own definition.
        definitions[title] = _object_schema(kind, definitions)
    return {"$ref": f"#/$defs/{title}"}


def _object_schema(kind: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    stored = codec.stored_fields(kind)
    shape: dict[str, Any] = {
        "type": "object",
        "properties": {name: _schema(field.kind, definitions, name) for name, field in stored.items()},
        "additionalProperties": False,
    }
    if required := codec.required_fields(kind):
        shape["required"] = required
    if kind is Text:
        return {"anyOf": [{"type": "string"}, shape]}
    if kind is PartialDate:
        return {"anyOf": [{"type": "string", "pattern": f"^{_ISO_DATE}(/{_ISO_DATE})?$"}, shape]}
    return shape
