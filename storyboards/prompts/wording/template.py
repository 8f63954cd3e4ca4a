"""A series' own order for its prompts. A template is text with {fields}, which are only ever replaced."""

import re
from collections.abc import Sequence

from storyboards.models.validators import TEMPLATE_FIELD
from storyboards.prompts.briefs import sentences
from storyboards.prompts.wording.parts import Part, in_order

#: Marks a field that had no words, until the punctuation after it has gone too.
_BLANK = "\0"
_AFTER_A_BLANK = re.compile(rf"\({_BLANK}\)|(?:\b\w+: ?)?{_BLANK} ?[,.;|]*")


def fill(template: str, parts: Sequence[Part]) -> str:
    """What belongs to no field, such as which picture is whom, follows."""

    def words(field: re.Match[str]) -> str:
        text = in_order(each for each in parts if each.field == field[1])
        ends_itself = template[field.end() : field.end() + 1] in tuple(",.;:)")
        return (text.removesuffix(".") if ends_itself else text) or _BLANK

    filled = _AFTER_A_BLANK.sub("", TEMPLATE_FIELD.sub(words, template)).strip(" \n,;|")
    return sentences(filled, in_order(each for each in parts if not each.field))
