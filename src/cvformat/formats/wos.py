"""The plain text export of Web of Science, which is only read. Its tab-delimited export is a table."""

import re

from cvformat.formats.columns.works import Row, read_rows
from cvformat.formats.tagged import tagged_records
from cvformat.model import Record, Report
from cvformat.source import Source

_TAG = re.compile(r"(?:EF\s*)?([A-Z][A-Z\d])(?:\s(.*))?")  # Joined files run "EF" into "FN".
_ONE_A_LINE = ("AU", "AF", "BA", "BF", "BE", "CA", "GP", "C1", "CR")


def read(source: Source, report: Report) -> Record:
    rows = []
    for record in tagged_records(source, _TAG, "PT", report):
        pairs = [(tag, ("; " if tag in _ONE_A_LINE else " ").join(lines)) for tag, lines in record.pairs]
        rows.append(Row.of(pairs, record.at))
    return Record(works=read_rows(rows, "wos", report))
