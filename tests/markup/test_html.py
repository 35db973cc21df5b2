import pytest
import strategies
from hypothesis import given

from cvformat.markup import html
from cvformat.model import Span, Style, Text


def test_nested_tags():
    markup = "a <i>b <b>c</b></i><sub>2</sub>"
    spans = (Span(2, 4, Style.ITALIC), Span(4, 5, Style.ITALIC | Style.BOLD), Span(5, 6, Style.SUBSCRIPT))
    assert html.decode(markup) == Text("a b c2", spans)
    assert html.encode(Text("a b c2", spans)) == markup


@pytest.mark.parametrize("plain", ["a < b & c > d", "R&D", "<script>x</script>", "?a=1&copy=2"])
def test_what_is_not_markup_stays_as_it_is(plain):
    assert (html.decode(plain), html.encode(Text(plain))) == (Text(plain), plain)


def test_text_that_looks_like_markup_stays_text():
    assert html.decode("the <i> tag") == Text("the <i> tag")
    assert html.decode(html.encode(Text("<i>a</i> &amp;"))) == Text("<i>a</i> &amp;")


@given(strategies.texts)
def test_round_trip(text):
    back = html.decode(html.encode(text))
    assert back == text if html.holds(text) else back.plain == text.plain
