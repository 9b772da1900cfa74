"""The form that starts a game, and the game that it asks for."""

import re
from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import (
    brief,
    current_language,
    in_every_language,
    listing,
    plain,
    t,
)
from ..._draw.tags import Attribute, button, h, tag
from ..._engine.bot import Bot
from ..._engine.rules import MOST_PLAYERS, PRESETS, Rules, check_table
from ..._play.game import Game, state_of
from ..._play.players import BUILT_IN, LADDER, built_in_name, is_default_name
from .ladder import level_name
from .panel import panel

LENGTHS = (1, 2, 3, 5)


def setup_form(
    game: Game, ticks: Mapping[str, bool], earlier: Mapping[str, Game], *, same_seed: bool, beaten: int
) -> Markup:
    """`beaten` is the highest level of the ladder that she has passed."""
    deck, rounds = _preset_of(game.rules), game.rules.rounds
    decks = {name: t(f"board.setup.decks.{name}") for name in dict.fromkeys([*PRESETS, deck])}
    usual = PRESETS[deck]().rounds if deck in PRESETS else rounds
    lengths = {"": t("board.setup.usual_length")} | {
        str(count): t("board.setup.rounds", count=count) for count in sorted({*LENGTHS, rounds or 1})
    }
    seed = tag(
        "input",
        name="seed",
        dir="ltr",
        autocomplete="off",
        maxlength=120,
        placeholder=t("board.setup.any_seed"),
    )
    form = tag(
        "form",
        tag("div.chairs", *(_seat_row(game, seat, beaten) for seat in range(MOST_PLAYERS))),
        tag(
            "div.fields",
            _field("deck", _select(decks, deck, name="deck")),
            _field("length", _select(lengths, "" if rounds == usual else str(rounds), name="rounds")),
            _field("seed", seed),
            _field("language", language_menu()),
        ),
        tag("div.row", *(_tick(name, h(f"board.panels.{name}"), on) for name, on in ticks.items())),
        _tick("same_seed", h("board.setup.same_seed"), False) if same_seed else "",
        _tick("class_deal", h("board.setup.class_deal"), state_of(game).class_deal),
        tag("div.row", button(h("board.setup.start"), type="submit", data_primary=True)),
        data_submit="start",
        data_key=f"setup{game.players}{state_of(game).class_deal}",
    )
    shelf = (_shelved(old, number) for number, old in earlier.items())
    return panel("setup", h("board.sheets.setup"), form, *shelf, closes=True)


def language_menu() -> Markup:
    names = in_every_language("language.name")
    return _select(names, current_language(), data_change="language", aria_label=t("board.setup.language"))


def game_from(form: Mapping[str, str], game: Game) -> Game:
    """The game that a filled-in form describes. It may keep parts of the present game."""
    players: list[str | Bot] = []
    for seat in range(MOST_PLAYERS):
        kind = form.get(f"kind{seat}", "")
        if kind == "person":
            players.append(form.get(f"name{seat}", "").strip() or _default_name(len(players)))
        elif kind in BUILT_IN:
            players.append(BUILT_IN[kind])
        elif kind == "own" and seat < len(game.players) and (bot := state_of(game).players[seat].bot):
            players.append(bot)
    rules = PRESETS[form["deck"]]() if form.get("deck") in PRESETS else game.rules
    if re.fullmatch(r"[0-9]{1,9}", form.get("rounds", "")):
        rules = replace(rules, rounds=int(form["rounds"]))
    check_table(rules, len(players))  # `Game()` would seat two of its own
    seed = _seed(form.get("seed", ""))
    if "same_seed" in form:
        if seed is not None:
            raise DojinError(t("board.setup.two_seeds"))
        seed = game.seed
    if "class_deal" in form and seed is None:
        raise DojinError(t("board.setup.needs_seed"))
    return Game(*players, rules=rules, seed=seed, class_deal="class_deal" in form)


def _seed(text: str) -> int | None:
    typed = "".join(plain(text).split())
    if typed and not re.fullmatch(r"[-+]?[0-9]{1,100}", typed):
        raise DojinError(t("board.setup.bad_seed", given=brief(text)))
    return int(typed) if typed else None


def _preset_of(rules: Rules) -> str:
    return next(
        (
            name
            for name, preset in PRESETS.items()
            if preset() == rules or (rules.rounds and replace(preset(), rounds=rules.rounds) == rules)
        ),
        "own",
    )


def _seat_row(game: Game, seat: int, beaten: int) -> Markup:
    kinds = {"": t("board.setup.nobody")} if seat >= 2 else {}
    kinds["person"] = t("board.setup.person")
    for number, rung in enumerate(LADDER, 1):
        kinds[rung.__name__] = f"{level_name(number)} ✓" if number <= beaten else level_name(number)
    kinds |= {name: t(f"board.setup.bots.{name}") for name in ("random", "greedy", "simple")}
    kind, name = "", ""
    if seat < len(game.players):
        name, bot = state_of(game).players[seat]
        kind = (built_in_name(bot) or "own") if bot else "person"
        if kind == "own":
            kinds[kind] = name
    player = t("table.player", number=seat + 1)
    return tag(
        "div.row",
        _select(kinds, kind, name=f"kind{seat}", aria_label=player),
        tag(
            "input",
            name=f"name{seat}",
            value=name if kind == "person" and not is_default_name(name) else "",
            maxlength=200,
            placeholder=_default_name(seat),
            aria_label=t("board.setup.name", player=player),
            data_first=seat == 0,
        ),
    )


def _default_name(seat: int) -> str:
    """Never a box's value, which would change with the language and so replace what she has typed."""
    return t("table.player", number=seat + 1) if seat else t("table.you")


def _shelved(game: Game, number: str) -> Markup:
    words = h("board.setup.resume", names=listing(state_of(game).names), round=game.view().round)
    return tag("div.row", button(words, "resume", number))


def _select(options: Mapping[str, str], chosen: str, **attributes: Attribute) -> Markup:
    listed = (tag("option", text, value=key, selected=key == chosen) for key, text in options.items())
    return tag("select", *listed, **attributes)


def _field(key: str, control: str) -> Markup:
    return tag("label", tag("small", h(f"board.setup.{key}")), control)


def _tick(name: str, label: str, ticked: bool) -> Markup:
    return tag("label.tick", tag("input", type="checkbox", name=name, checked=ticked), tag("span", label))
