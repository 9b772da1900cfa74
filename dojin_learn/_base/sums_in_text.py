"""Finding the sums in a sentence. Each stays on one line, and runs left to right in a Persian one too."""

import re
from collections.abc import Iterator

from .text import END_ISOLATE, LEFT_TO_RIGHT, digits, direction

SOME_NUMBER = "\ue002"  # stands for a value that is not filled in yet
UNSTACKED = "\u2060"  # before a slash that must stay a slash
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_MARKED = re.compile(r"\[\[([^\[\]]+)\]\]")
_WHOLE = rf"[\d{SOME_NUMBER}]+"
_NUMBER = rf"{_WHOLE}(?: {_WHOLE}/{_WHOLE}| ?[¼-¾⅐-⅞]|(?:(?:[.,٫٬]|{UNSTACKED}/){_WHOLE})*)|[¼-¾⅐-⅞]"
_ATOM = rf"(?:{_NUMBER})[%٪]?(?:[a-z]{{1,3}}(?![a-z]))?|(?<![a-z'’])[a-z](?![a-z'’])|[?؟□…]|_+"
_SIGNS = "-−–+×÷*/^=≈≠<>≤≥·±"
_TERM = rf"(?:\( ?|[-−–+±√|\[]){{0,12}}(?:{_ATOM})(?: ?\)|[|\]⁻{RAISED}])*"
# Between two terms: a sign, or nothing, as in 2(3 − 7), (a + b)c and 3x4.
_BETWEEN = (
    rf" *[{_SIGNS.replace('*', '')}] *|\*\*?| \*\*? |:| : | x |(?=[(√])"
    rf"|(?<=[){RAISED}])(?=[\da-z{SOME_NUMBER}])"
    rf"|(?<=[\d{SOME_NUMBER}]x)(?=\d)| (?=\([-−]?{_WHOLE} ?[{_SIGNS}])"
)
_SUM = re.compile(
    rf"{LEFT_TO_RIGHT}[^{END_ISOLATE}]*|https?://\S+"
    rf"|(?<![a-z])(?P<sum>{_TERM}(?:(?:{_BETWEEN}){_TERM})*(?: *=)?)",
    re.IGNORECASE,
)
_MORE_THAN_A_NUMBER = re.compile(
    rf"[{_SIGNS}:√{RAISED}¼-¾⅐-⅞]|[^(][(]|\dx\d| x |[\d{SOME_NUMBER}]{SOME_NUMBER}"
)
_LONGEST_SEARCHED = 2000  # letters; the time can grow with their square
_SIDE = rf"{_TERM}(?:[/^]{_TERM})?"
# With the brackets and punctuation that touch it, which must not be left on a line of their own.
_SPACED_SUM = re.compile(rf"((?<![\w(|]){_SIDE}(?: [{_SIGNS}] {_SIDE})+(?: =)?(?!\w)[).,;:?!]*)")
_SLASHED = re.compile(
    r"(?<![\d/.٫])(?P<mixed>\d+ (?:و )?)?([%٪]?)(\d{1,20})/(\d{1,20})(?![\d/])(?=( ?[%٪])?)"
)


def prose(text: str) -> str:
    """Text as it is shown: `[[3 - 5]]` is a sum, and so is a bare one where the line runs right to left."""
    if direction() == "ltr" and not runs_right_to_left(text):
        return _MARKED.sub(lambda found: digits(found[1]), text)
    prepared = LEFT_TO_RIGHT in text  # by a catalogue, which has marked its own
    if not prepared:
        pieces = enumerate(re.split(r"(\[\[.*?\]\])", text))
        text = "".join(with_slashes_read(piece, in_sum=bool(at % 2)) for at, piece in pieces)
    text = _MARKED.sub(lambda found: LEFT_TO_RIGHT + digits(found[1]) + END_ISOLATE, text)
    return text if prepared else with_sums_isolated(text)


def sums_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each bare sum starts and ends. A negative number is one too."""
    for found in _SUM.finditer(text):
        if found["sum"] and re.search(rf"[\da-zA-Z{SOME_NUMBER}]", found[0]):
            start, end = _without_outer_brackets(found[0])
            if _MORE_THAN_A_NUMBER.search(found[0][start:end]):
                yield found.start() + start, found.start() + end


def with_sums_isolated(text: str) -> str:
    pieces, done = [], 0
    for start, end in sums_in(text):
        pieces += [text[done:start], LEFT_TO_RIGHT, text[start:end], END_ISOLATE]
        done = end
    return "".join([*pieces, text[done:]])


def split_at_sums(text: str) -> list[str]:
    """Words and sums in turn, in a left-to-right line, where no mark shows where a sum is."""
    worth_a_look = len(text) <= _LONGEST_SEARCHED and re.search(f" [{_SIGNS}] ", text)
    return _SPACED_SUM.split(text) if worth_a_look else [text]


def runs_right_to_left(text: str) -> bool:
    return any("\u0590" <= letter <= "\u08ff" and letter.isalpha() for letter in text)


def is_slash_decimal(top: str, bottom: str, *, eastern: bool, percent: bool) -> bool:
    """Nobody writes a fraction as 5/07, and ۰/۵ and ۱۲/۵٪ are how Persian writes 0.5 and 12.5%."""
    return (len(bottom) > 1 and not int(bottom[0])) or (eastern and (not int(top) or percent))


def may_be_slash_decimal(top: str, bottom: str) -> bool:
    """In Persian digits ۳/۴ is taken for three quarters, but ۲/۵, ۳/۷۵ and ۱۲/۴ are as likely decimals."""
    return int(bottom) in (5, 25, 75) or int(top) > int(bottom)


def with_slashes_read(text: str, *, in_sum: bool) -> str:
    """A slash that is plainly a decimal point becomes one. In words, one that may be stays as typed."""

    def read(found: re.Match[str]) -> str:
        before, top, bottom = (found["mixed"] or "") + found[2], found[3], found[4]
        if top.isascii():
            return found[0]
        if is_slash_decimal(top, bottom, eastern=True, percent=bool(found[2] or found[5]) and not found[1]):
            return f"{before}{top}٫{bottom}"
        doubtful = not in_sum and not found["mixed"] and may_be_slash_decimal(top, bottom)
        return f"{before}{top}{UNSTACKED}/{bottom}" if doubtful else found[0]

    return _SLASHED.sub(read, text) if "/" in text else text


def _without_outer_brackets(found: str) -> tuple[int, int]:
    """A bracket with no partner in the sum belongs to the sentence, and square ones around it to a link."""
    start, end = 0, len(found)
    if link := re.match(r"\[[^\[\]]*\](?=$|\()", found):
        start, end = 1, link.end() - 1
    while start < end:
        body = found[start:end]
        if body[0] in "([" and body.count(body[0]) > body.count(")" if body[0] == "(" else "]"):
            start += 1
        elif body[-1] in ")]" and body.count(body[-1]) > body.count("(" if body[-1] == ")" else "["):
            end -= 1
        elif body.count("|") % 2 and "|" in (body[0], body[-1]):
            start, end = (start + 1, end) if body[0] == "|" else (start, end - 1)
        else:
            break
    return start, end
