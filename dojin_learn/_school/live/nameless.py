"""Takes the names on the roll out of a pupil's own words, before the class sees them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..._work.names import name_key
from ..._work.roster import Pupil

GAP = "•••"
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u0670])+")  # with its accents and vowel marks
_JOINT = re.compile(r"[\s\u200c\u200d-]*")
_MOST_PIECES = 3  # one name may be written علیرضا, علی‌رضا or علی رضا
_ENDINGS = ("s", "ست", "م", "ام", "و", "را", "رو", "هم", "ی", "جان", "جون", "اینا")
_SHORTEST_STEM = 3  # or "Al" would hide "als"


class Roll:
    def __init__(self, pupils: Iterable[Pupil]) -> None:
        names = (name for pupil in pupils for name in (pupil.name, *pupil.former_names))
        self._keys = {key for name in names for _, _, key, _ in _runs(name) if len(key) > 1}

    def hidden_in(self, text: str) -> str:
        """Each word of a name goes, however it is typed. Numbers always stay."""
        pieces, done = [], 0
        for start, end, key, last in _runs(text):
            if self._is_name(key, last) and end > done:
                pieces += [text[done:start], GAP] if start >= done else []
                done = end
        return "".join([*pieces, text[done:]])

    def _is_name(self, key: str, last_word: str) -> bool:
        stems = (key.removesuffix(end) for end in _ENDINGS if last_word != end and last_word.endswith(end))
        return key in self._keys or any(len(stem) >= _SHORTEST_STEM and stem in self._keys for stem in stems)


def _runs(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Each word, and each few in a row, as its start, its end, its key and the key of its last word."""
    words = list(_WORD.finditer(text))
    for at, first in enumerate(words):
        key, end = "", first.start()
        for word in words[at : at + _MOST_PIECES]:
            if not _JOINT.fullmatch(text, end, word.start()):
                break
            key, end = key + _key(word[0]), word.end()
            yield first.start(), end, key, _key(word[0])


def _key(word: str) -> str:
    """José is Jose."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name_key(word)))
