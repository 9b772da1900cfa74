"""The one migration: a hand-in of version 1, or a saved game, as events.

Their ids follow from what they hold, so a file that is read again, or a later one, adds only what is new.
"""

from collections.abc import Iterator
from sys import intern
from typing import Any

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.text import brief, t
from .._lesson.practice import MOST_IN_A_SET
from .._play import saved as _saved
from .._play.game import state_of
from .boards import seat_of
from .contents import HandIn, checked_game, is_id, part
from .events import Event, id_from
from .games import deal_of, moves_of
from .names import name_key

MOST_ANSWERS, MOST_GAMES, LONGEST_ATTEMPT = 50_000, 5_000, 100
_Deed = tuple[object, str, dict[str, Any]]  # what tells it from the pupil's others, its kind, and its data


def migrated(data: dict[str, Any]) -> HandIn:
    answers, games = part(data, "answers", []), part(data, "games", [])
    if len(answers) > MOST_ANSWERS or len(games) > MOST_GAMES:
        raise DojinError(t("handin.too_many_v1", answers=MOST_ANSWERS, games=MOST_GAMES))
    found, tags = HandIn.headed(data, ""), _texts(data, "sittings")
    deeds = list(_practice(data))
    for number, entry in enumerate(answers, 1):
        try:
            deeds += list(_answer(entry))
        except DojinError as error:
            found.left_out(t("handin.bad_answer", number=number, problem=str(error)))
    for number, entry in enumerate(games, 1):
        try:
            deeds.append(_game(checked_game(entry), found.name, str(entry.get("board") or "")))
        except DojinError as error:
            found.left_out(t("handin.bad_game", number=number, problem=str(error)))
    if is_id(data.get("pupil")):
        found.pupil = data["pupil"]
    else:  # the next pupil at that computer had the same first tag, so the name tells them apart
        found.pupil = id_from(name_key(found.name), tags[:1] or sorted(repr(mark) for mark, _, _ in deeds))
    found.tags = tuple(tags[:200])
    return _with(found, deeds)


def of_game(data: dict[str, Any]) -> HandIn:
    game = _saved.from_data(data)
    people = state_of(game).people
    name = game.players[people[0]].strip() if people else ""
    deed = _game(_saved.to_data(game), name, "")
    return _with(HandIn(id_from(name_key(name), deed[0]), name, is_game=True), [deed])


def _with(found: HandIn, deeds: list[_Deed]) -> HandIn:
    sitting = id_from("sitting", found.pupil)
    found.events = [
        Event(id_from(found.pupil, kind, mark), sitting, found.saved, kind, data)
        for mark, kind, data in deeds
    ]
    return found


def _practice(data: dict[str, Any]) -> Iterator[_Deed]:
    sets = {id: _set(id, places) for id, places in part(data, "sets", {}).items()}
    for id, given in part(data, "practice", {}).items():
        number = whole(given, f"practice[{brief(id)}]")
        yield (id, number), "practice", {"id": id, "number": number, "questions": sets.get(id, [])}


def _answer(entry: Any) -> Iterator[_Deed]:
    if not isinstance(entry, dict) or not part(entry, "id", ""):
        raise DojinError(t("saved.missing", key="id"))
    attempts, hints = _texts(entry, "attempts"), whole(entry.get("hints", 0), "hints", 0)
    if any(len(attempt) > LONGEST_ATTEMPT for attempt in attempts):
        raise DojinError(t("handin.long_answer", most=LONGEST_ATTEMPT))
    seed = None if entry.get("seed") is None else whole(entry["seed"], "seed")
    place = {"question": entry["id"]} if seed is None else {"question": entry["id"], "seed": seed}
    own = {key: value for key, empty in (("prompt", ""), ("key", {})) if (value := part(entry, key, empty))}
    if hints or own:  # that version kept no order, and took any hint for one before the first try
        yield (entry["id"], seed, hints, sorted(own)), "hint", place | own | {"hints": hints}
    for text in dict.fromkeys(attempts[:99] + attempts[99:][-1:]):
        yield (entry["id"], seed, text), "try", place | {"text": text, "migrated": True}
    if entry.get("revealed") is True:
        yield (entry["id"], seed), "reveal", place


def _game(saved: dict[str, Any], name: str, board: str) -> _Deed:
    game = {key: value for key, value in saved.items() if key != "board"}
    for entry in game["rounds"]:  # a term has a few dozen different moves, each many thousand times
        entry["moves"] = list(map(intern, entry["moves"]))
    mark = id_from(deal_of(game), " ".join(moves_of(game)))
    return mark, "game", {"game": game, "board": board, "seat": seat_of(name, game)}


def _set(id: str, places: Any) -> list[list[object]]:
    pairs = isinstance(places, list) and all(isinstance(place, list) and len(place) == 2 for place in places)
    if not pairs or len(places) > MOST_IN_A_SET:
        raise DojinError(t("handin.bad_set", id=brief(id), given=brief(places)))
    return [[str(name), whole(seed, f"sets[{brief(id)}]")] for name, seed in places]


def _texts(holder: dict[str, Any], key: str) -> list[str]:
    found: list[str] = part(holder, key, [])
    if not all(isinstance(text, str) for text in found):
        raise DojinError(t("handin.not_texts", key=key, given=brief(found)))
    return found
