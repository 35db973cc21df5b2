import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_of_formats_and_the_schema_are_current():
    for name, text in runpy.run_path(str(DOCS / "formats_page.py"))["files"]().items():
        assert (DOCS / name).read_text("utf-8") == text, "run: python docs/formats_page.py"
