import json
from pathlib import Path

import jsonschema
import pytest
import strategies
from hypothesis import given

import cvformat
from cvformat.model import CvformatError, PartialDate, Span, Style

VERSION_1 = Path(__file__).parent / "data/version-1.json"  # Stands for users' stored files: never edit it.
SCHEMA = Path(__file__).parents[2] / "docs/native.schema.json"  # test_page.py holds it to the model.
VALIDATOR = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text("utf-8")))


def test_a_stored_file_of_version_1_opens_and_loses_nothing():
    record = cvformat.read(VERSION_1)
    assert not record.diagnostics
    assert (record.person.name.family, record.person.education[0].end) == ("Okafor", PartialDate(year=2015, month=9))
    assert record.works[0].title.spans[0] == Span(0, 3, Style.ITALIC | Style.KEEP_CASE, "https://example.org/poa")
    stored = json.loads(VERSION_1.read_text("utf-8"))
    assert json.loads(cvformat.dumps(record, "json").text) == stored
    VALIDATOR.validate(stored)


@given(strategies.records())
def test_what_is_written_passes_the_schema(record):
    VALIDATOR.validate(json.loads(cvformat.dumps(record, "json").text))


@pytest.mark.parametrize(
    ("work", "path"),
    [
        ({}, "$.works[0].type"),
        ({"type": "novel"}, "$.works[0].type"),
        ({"type": "book", "authors": [{"name": {"family": 7}}]}, "$.works[0].authors[0].name.family"),
        ({"type": "book", "issued": "May"}, "$.works[0].issued"),
        ({"type": "book", "issued": {"year": 2014, "month": 13}}, "$.works[0].issued.month"),
        ({"type": "book", "citations": True}, "$.works[0].citations"),
    ],
)
def test_an_error_gives_the_path(work, path):
    data = {"version": 1, "works": [work]}
    with pytest.raises(CvformatError) as error:
        cvformat.parse(json.dumps(data), "json")
    assert error.value.diagnostic.message.startswith(path + ":")
    assert not VALIDATOR.is_valid(data)


def test_a_later_version_is_refused_and_an_unknown_field_is_pointed_out():
    with pytest.raises(CvformatError, match="unknown-version"):
        cvformat.parse('{"version": 2}', "json")
    (warning,) = cvformat.parse('{"version": 1, "works": [{"type": "book", "titel": "A"}]}', "json").diagnostics
    assert warning.message.startswith("$.works[0].titel:")
