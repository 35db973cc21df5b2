"""Tables of works: CSV, TSV and Excel workbooks."""
