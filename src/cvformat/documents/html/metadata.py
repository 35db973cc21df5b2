"""What a page says of itself: its title, its author, the citation tags of a repository, the site's name."""

import re
from collections.abc import Iterator

from cvformat.documents.html.tree import BLOCKS, Element


def of_page(elements: list[Element]) -> Iterator[tuple[str, str]]:
    yield from [("title", element.text()) for element in elements if element.tag == "title" and element.text()][:1]
    for element in elements:
        if element.tag == "meta":
            name = (element.get("name") or element.get("property")).lower()
            content = " ".join(element.get("content").split())
            if content and (name in ("author", "og:title", "og:site_name") or name.startswith(("citation_", "dc."))):
                yield name, content


def site_names(navigation: Element) -> list[str]:
    """The site's name in a navigation bar, which is often its owner's."""
    inside = (node for node in navigation.walk() if isinstance(node, Element))
    return [node.text() for node in inside if re.search("brand|site-title|logo", node.get("class")) and node.text()][:1]


def texts(footer: Element) -> list[str]:
    """The paragraphs of a footer, which often name the site's owner and give an address."""
    blocks = [node for node in footer.walk() if isinstance(node, Element) and node.tag in BLOCKS]
    innermost = [block for block in blocks if not any(child.tag in BLOCKS for child in block.elements())]
    return [text for block in innermost or [footer] if (text := block.text())]
