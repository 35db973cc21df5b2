"""What must not reach the public: paths on the owner's computer, and the notes that a reference manager keeps."""

import re
from dataclasses import replace

from cvformat.formats import csl_values
from cvformat.model import Extra, Text, Work

_LOCAL = re.compile(
    r"""(?ix) ^[\s"]*+(?:
        (?!(?:https?|ftps?|mailto|doi|urn|hdl|arxiv):)[a-z][a-z+-]*+:  # "file:", "internal-pdf:", "C:"
      | [~:\\] | \$home | %userprofile%
      | /(?:home|users|root|tmp|var|mnt|media/[^/]++(?=/.*/)|run|private|volumes|cygdrive|nfs|afs|scratch)/
      | (?![a-z]++://|www\.).*(?:\\ | :(?:pdf|application/pdf)$ | \b(?:zotero|mendeley|dropbox|onedrive)\b[^/.]*+/
                               | \bstorage/[a-z0-9]{8}/)
    )"""
)
_PATH_WITHIN = re.compile(r"(?i)\bfile:/|(?<![\w./])(?:/home/|/users/|[a-z]:(?:\\|/(?!/)))")
_PRIVATE_FIELD = re.compile(
    r"(?:annote|annotation|comments?|review|remarks?|notes|(?:my|research|personal|private)[_-]?notes?|todo|"
    r"file|attachments?|local-url|bdsk-file|library|call-number|owner|groups|mendeley|citeulike|"
    r"read|readstatus|printed|priority|ranking|rating|relevance|qualityassured|custom\..*)(?:-.*)?"
)
_KNOWN_FORMATS = ("bibtex", csl_values.FORMAT, "orcid")  # Of any other, we cannot tell which fields are private.
_TEXTS = ("title", "venue", "abstract", "note")


def is_local(address: str) -> bool:
    """Whether an address names a file on someone's computer. One within a site, such as "/files/moss.pdf", does not."""
    return bool(_LOCAL.match(address))


def public(work: Work) -> Work:
    """The work without local paths, private notes and reasons to review it. It is the same object if it has none."""
    if not (work.links or work.extras or work.note or work.review or is_local(work.url)) and not any(
        span.link for field in _TEXTS for span in getattr(work, field).spans
    ):
        return work
    changes: dict[str, object] = {
        "links": tuple(link for link in work.links if not is_local(link.url)),
        "extras": tuple(extra for extra in work.extras if not _is_private(extra)),
        "review": (),
        "url": "" if is_local(work.url) else work.url,
    }
    for field in _TEXTS:
        text = getattr(work, field)
        if any(span.link and is_local(span.link) for span in text.spans):
            spans = (span._replace(link="") if is_local(span.link) else span for span in text.spans)
            changes[field] = Text(text.plain, tuple(spans))
    if work.note.plain.startswith(("<p>", "<div")) or _PATH_WITHIN.search(work.note.plain):  # Zotero's notes are HTML.
        changes["note"] = Text()
    if all(value == getattr(work, field) for field, value in changes.items()):
        return work
    return replace(work, **changes)  # type: ignore[arg-type]


def _is_private(extra: Extra) -> bool:
    if extra.format not in _KNOWN_FORMATS or _PRIVATE_FIELD.fullmatch(extra.name):
        return True
    return bool(_PATH_WITHIN.search(extra.raw)) or (extra.name in ("pdf", "url", "link") and is_local(extra.raw))
