"""Pupils' names, as different keyboards type them. A name is a label, and never says whose work it is."""

import re
import unicodedata
from functools import lru_cache

from .._base.errors import DojinError
from .._base.text import plain, t
from .._play.players import is_default_name

LONGEST_NAME = 60
# Spaces; Arabic vowel marks and the stretching stroke; letters and signs that show as nothing.
_UNSEEN = re.compile(
    r"[\s\x00-\x1f\x7f-\x9f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0640"
    r"\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_AS_PERSIAN = str.maketrans("يىئكةۀآأإؤ", "یییکههاااو")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for two spellings that a teacher would read as one name."""
    letters = plain(unicodedata.normalize("NFKC", name)).casefold()
    return _UNSEEN.sub("", letters).translate(_AS_PERSIAN)


def typed_name(typed: str) -> str:
    """Tidied, or refused with the reason."""
    name = " ".join(typed.split())
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in name_key(name)):
        raise DojinError(t("record.name.blank"))
    if len(name) > LONGEST_NAME:
        raise DojinError(t("record.name.long", most=LONGEST_NAME))
    if is_default_name(name):
        raise DojinError(t("record.name.default", name=name))
    return name


def alphabetical(name: str) -> list[tuple[str, str]]:
    # Unicode has these Persian letters after the Arabic ones; each belongs just behind another.
    behind = dict(zip("پچژکگهی", "بجزقكوي", strict=True))
    letters = name.casefold().replace("آ", "ء").translate(str.maketrans("يىك", "ییک"))  # آ comes before all
    return [
        (behind[letter], letter) if letter in behind else (letter, "")
        for letter in unicodedata.normalize("NFD", letters)
    ]
