import pytest
from lxml import etree


@pytest.fixture(scope="session")
def assert_valid(shared):
    """Checks a record or a bulk against ORCID's own XSD."""
    folder = shared / "schemas/orcid/record_3.0"
    schemas = {name: etree.XMLSchema(etree.parse(folder / f"{name}-3.0.xsd")) for name in ("record", "bulk")}

    def check(text):
        root = etree.fromstring(text.encode())
        schemas[etree.QName(root).localname].assertValid(root)

    return check
