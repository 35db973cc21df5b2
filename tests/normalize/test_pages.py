import pytest

from cvformat.normalize.pages import expand_pages, normalize_pages


@pytest.mark.parametrize(
    ("typed", "pages"), [("pp. 3 – 9", "3-9"), ("7:1--7:24", "7:1-7:24"), ("e1002", "e1002"), ("P12, 3—4", "P12, 3-4")]
)
def test_normalize(typed, pages):
    assert normalize_pages(typed) == pages


@pytest.mark.parametrize(
    ("short", "full"), [("201-15", "201-215"), ("S12-9", "S12-S19"), ("98-2", "98-2"), ("3-9", "3-9")]
)
def test_expand(short, full):
    assert expand_pages(short) == full
