"""The native format: the whole model as JSON, with a version."""

import json
from dataclasses import replace

from cvformat.formats import codec
from cvformat.formats.json_text import keep_decomposed, parse_json
from cvformat.model import CvformatError, Origin, Record, Report
from cvformat.source import Source

VERSION = 1


def read(source: Source, report: Report) -> Record:
    data = parse_json(source)
    if not isinstance(data, dict) or "version" not in data:
        hint = "for CSL-JSON, use the format csl-json"
        raise CvformatError("bad-json", '$: expected an object with "version": 1', source.at(), hint)
    version = data.pop("version")
    if type(version) is not int or version != VERSION:
        message = f"$.version: this release reads version {VERSION}, not {json.dumps(version)[:40]}"
        raise CvformatError("unknown-version", message, source.at(), "upgrade cvformat")
    data.pop("$schema", None)
    unknown: list[str] = []
    try:
        record: Record = codec.load(Record, data, "$", unknown)
    except codec.ShapeError as error:
        raise CvformatError("bad-json", str(error), source.at(), "correct that value") from None
    for path in unknown:
        report.warn("unknown-field", f"{path}: there is no such field", source.at(), "check its spelling, or upgrade")
    origins = (Origin(at=source.at()),)
    return replace(record, works=tuple(replace(work, origins=origins) for work in record.works))


def write(record: Record, report: Report) -> str:
    data = {"version": VERSION, "person": codec.dump(record.person), "works": codec.dump(record.works)}
    return keep_decomposed(json.dumps(data, ensure_ascii=False, indent=2)) + "\n"
