import pytest

from cvformat.normalize.names import parse_name


@pytest.mark.parametrize(
    ("text", "family", "given"),
    [("林美玲", "林", "美玲"), ("林 美玲", "林", "美玲"), ("欧阳玲", "欧阳", "玲"), ("山川花子", "山川", "花子")],
)
def test_a_name_in_chinese_script_starts_with_the_family_name(text, family, given):
    name = parse_name(text)
    assert (name.family, name.given) == (family, given)
