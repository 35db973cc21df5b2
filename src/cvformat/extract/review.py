"""Why a person should look at a work."""

from cvformat.extract.assemble import Context
from cvformat.extract.tagger import Tagged
from cvformat.model import Work


def review_reasons(work: Work, tagged: Tagged, context: Context) -> tuple[str, ...]:
    return tuple(f"unsure of the {field.name}" for field in tagged.fields if field.confidence < 0.6)
