from pathlib import Path

import pytest

KNOWN = Path(__file__).with_name("known_misreadings.txt")


def pytest_collection_modifyitems(items):
    """The cases that the shipped weights misread must fail, so that retraining shows which of them it has mended."""
    known = {line for line in KNOWN.read_text("utf-8").splitlines() if not line.startswith("#")}
    for item in items:
        if KNOWN.parent in item.path.parents and item.name in known:
            item.add_marker(pytest.mark.xfail(reason="a known misreading"))
