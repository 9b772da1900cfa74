"""The felt: what to do now, both piles, and each seat's cards."""

from markupsafe import Markup

from ..._base.text import number, t
from ..._draw.cards import card
from ..._draw.tags import flag, h, markup, named, tag
from ..._draw.words import move_words
from ..._engine.slots import SLOTS
from .scene import Scene, moment
from .story import LastTurn, last_turns

PERSON = "M12 3a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M3 21c0-10 18-10 18 0z"
ROBOT = "M11 2h2v4h5l2 2v3h2v5h-2v3l-2 2H6l-2-2v-3H2v-5h2V8l2-2h5zM7 10v3h3v-3zm7 0v3h3v-3zm-6 6v2h8v-2z"


def table(scene: Scene, kind: str = "live") -> Markup:
    seats = (seat_cards(scene, seat) for seat in range(len(scene.names)))
    return felt(scene, f"whole.{kind}", status(scene), piles(scene), *seats)


def felt(scene: Scene, kind: str, *children: str) -> Markup:
    view = scene.view
    return tag(
        f"div.felt.{kind}",
        *children,
        tag("div.ruler", data_key="ruler"),  # keyed, or a patch would make a new seat of it
        data_key="felt",
        data_players=len(scene.names),
        data_moment=moment(view),
        data_guided="pointed" in scene.marked.values(),
        data_first_flip=view.phase == "opening" and not view.grid.face_up,
    )


def status(scene: Scene) -> Markup:
    # A screen reader hears the turns just played, which others see under each seat's cards.
    turns = sorted(last_turns(scene.steps).items(), key=lambda item: item[1].number)
    told = [(seat, turn) for seat, turn in turns if seat != scene.view.seat and scene.view.phase == "choose"]
    words = tag(
        "div.now",
        tag("span.spoken", *(markup(f"{scene.names[seat]}: {turn.words} ") for seat, turn in told)),
        "" if scene.lit is None else tag("span.who", named(scene.names[scene.lit])),
        " ",
        tag("span.words", scene.status),
        scene.outcome and tag("p.penalty", scene.outcome, data_key="penalty"),
        role="status",
    )
    return tag("div.status", words, tag("div.controls", scene.controls))


def piles(scene: Scene) -> Markup:
    view = scene.view
    draw = "draw" if "draw" in scene.moves else None
    onto = next((move for move in ("take", "discard") if move in scene.moves), None)
    top, size = view.discards[-1] if view.discards else None, view.draw_pile_size
    draw_pile = _place(
        scene,
        (view.seat, "draw"),
        draw,
        t("board.label.draw_pile", count=size),
        (_face(None) if size else "") + tag("span.count", number(size)),
    )
    discards = _place(
        scene,
        (view.seat, "discards"),
        onto,
        t("board.label.no_discard") if top is None else t("board.label.discard", card=top),
        "" if top is None else _face(top),
    )
    hand = tag(
        "span.place.hand",
        "" if view.hand is None else _face(view.hand),
        role="img",
        aria_label=t("board.label.no_hand") if view.hand is None else t("board.label.hand", card=view.hand),
        data_place="hand",
        data_from={"drawn": "draw", "taken": "discards"}.get(view.phase),
    )
    captioned = ((draw_pile, draw or "draw_pile"), (hand, "hand"), (discards, onto or "discards"))
    return tag(
        "div.piles",
        *(tag("div.pile", pile, tag("span.caption", h(f"board.piles.{key}"))) for pile, key in captioned),
    )


def seat_cards(scene: Scene, seat: int) -> Markup:
    own_sum, turn = scene.sums[seat], last_turns(scene.steps).get(seat)
    title = "winner" if seat in scene.winners else "finisher" if seat == scene.view.finisher else None
    figures = {"sum": "?" if own_sum is None else number(own_sum), "total": number(scene.totals[seat])}
    icon = tag("path", d=ROBOT if scene.bots[seat] else PERSON, fill_rule="evenodd")
    heading = tag(
        "div.nameplate",
        tag("svg.icon", icon, viewBox="0 0 24 24", aria_hidden="true"),
        tag("span.name", named(scene.names[seat]), title=scene.names[seat]),
        *(
            tag(f"span.tally.{key}", tag("small", h(f"board.{key}")), " ", tag("b", figure))
            for key, figure in figures.items()
        ),
    )
    return tag(
        "div.seat",
        heading,
        tag("div.slots", *(_slot(scene, seat, slot, turn) for slot in SLOTS), dir="ltr"),
        tag("div.did", markup(turn.words) if turn else ""),
        tag("span.ribbon", h(f"board.{title}")) if title else "",
        role="group",
        aria_label=scene.names[seat],
        aria_current="true" if seat == scene.lit else None,
        data_bot=scene.bots[seat],
        data_near=seat == scene.near,
        data_title=title,
    )


def _slot(scene: Scene, seat: int, slot: str, turn: LastTurn | None) -> Markup:
    view, grid = scene.view, scene.view.grids[seat]
    value = grid.cards[SLOTS.index(slot)]
    state = "down" if slot in grid.face_down else "cleared" if value is None else "up"
    move = next((move for move in scene.moves if seat == view.seat and move.endswith(slot)), None)
    front, mark = "" if state == "cleared" else _face(value, slot), None
    if turn and turn.slot == slot:
        mark = "latest"
        if turn.source:
            front = tag("span.flight", front, data_from=turn.source, data_key=f"flight{turn.number}")
    if seat == view.seat and slot[0] == view.triple:
        mark = "asked"
    return _place(scene, (seat, slot), move, t(f"board.label.{state}", slot=slot, card=value), front, mark)


def _place(
    scene: Scene, at: tuple[int, str], move: str | None, label: str, front: str, mark: str | None = None
) -> Markup:
    """A slot or a pile. Each is a button, so that the arrow keys can walk over all of them."""
    seat, place = at
    mark, edits = scene.marked.get(at, mark), scene.editable and place != "draw"
    badge = t(f"board.marks.{mark}") if mark in ("best", "played") else ""
    if mark == "pointed":
        badge = t("guide.pointed")
    if move:
        label = t("board.label.move", place=label, move=move_words(move))
    return tag(
        "button.place",
        front,
        badge and tag("span.badge", badge),
        type="button",
        data_place=place,
        data_move=move,
        data_do="pick" if edits else None,
        data_value=f"{seat} {place}" if edits else None,
        data_mark=mark,
        aria_label=f"{label} {badge}".strip(),
        aria_disabled=flag(not (move or edits)),
        tabindex=0 if move or edits or (at == (scene.near, "A1") and not scene.moves) else -1,
    )


def _face(value: int | None, slot: str = "") -> Markup:
    face = card(value, label=slot, bare=True)
    return tag("span.back", face) if value is None else face
