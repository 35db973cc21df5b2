"""Rules that hold for a whole entry, which a tagger that goes token by token can break: one volume, one title..."""

from dataclasses import replace

from cvformat.extract.layout import Layout
from cvformat.extract.mending import locators, people, sources, titles
from cvformat.extract.mending.draft import Draft
from cvformat.extract.tagger import Tagged

_MOST_FIELDS = 60  # More is no citation, and the rules would take long over it.
_ALWAYS = (
    sources.asides,
    people.whole_names,
    people.neighbours,
    people.consortium,
    locators.glued,
    locators.numbers_only,
    locators.day_of_month,
    locators.in_order,
    people.roles,
    titles.with_its_year,
    sources.containers,
)
_ALONE = (titles.book_itself,)
_IN_CV = (
    people.with_affiliations,
    people.from_title,
    titles.of_review,
    titles.after_label,
    titles.with_its_name,
    titles.after_its_book,
    titles.whole_word,
    titles.in_one_piece,
    titles.before_status,
    titles.before_date,
    titles.before_description,
    titles.to_the_journal,
    sources.honours,
    sources.cued,
    titles.from_note,
    titles.from_venue,
    sources.one_venue,
    sources.institution,
    locators.in_a_cv,
)


def mended(tagged: Tagged, layout: Layout | None = None) -> Tagged:
    """The entry with better fields. It has a layout if it stands in a CV."""
    if len(tagged.fields) > _MOST_FIELDS or not (draft := Draft(tagged)).fields:
        return tagged
    if layout:
        titles.to_its_look(draft, layout.usual_look.get("title", 0))
        people.known(draft, layout.owner)
    for rule in _ALWAYS + (_IN_CV if layout else _ALONE):
        rule(draft)
    return tagged if draft.fields == tagged.fields else replace(tagged, fields=draft.fields)
