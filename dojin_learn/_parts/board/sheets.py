"""The pages that the bars open: the rules of this game, and the hand-in."""

from markupsafe import Markup

from ..._base.text import listing, number, t
from ..._draw.tags import button, h, markup, tag
from ..._play.game import Game, state_of
from ..._play.players import is_default_name
from ..._work.names import LONGEST_NAME
from ..._work.work import Work
from .panel import panel
from .results import game_end


def rules_sheet(game: Game) -> Markup:
    """The rules as this game plays them."""
    rules = game.rules
    copies: dict[int, list[int]] = {}
    for card, count in rules.deck.items():
        copies.setdefault(count, []).append(card)
    deck = " ".join(
        t("board.rules.copies", copies=count, cards=listing(cards)) for count, cards in copies.items()
    )
    steps = [
        h("board.rules.deal"),
        h("board.rules.start") + " " + h(f"board.rules.starter.{rules.next_starter}"),
        h("board.rules.turn"),
        h(f"board.rules.clearing.{rules.clearing}")
        + (" " + h("board.rules.reveal") if rules.clear_at_reveal else ""),
        h("board.rules.finish"),
        h("board.rules.doubling" if rules.double_negatives else "board.rules.doubling_positive"),
        game_end(game),
    ]
    return panel(
        "rules",
        h("board.sheets.rules"),
        tag("p.ask", h("board.rules.aim"), tabindex=-1, data_first=True),
        tag(
            "ol",
            *(tag("li", tag("b", number(place)), tag("span", step)) for place, step in enumerate(steps, 1)),
        ),
        tag("p.small", h("board.rules.deck", size=len(rules.cards)), " ", markup(deck)),
        tag("p.small", h("board.rules.keys")),
        closes=True,
    )


def hand_in_sheet(game: Game, work: Work) -> Markup:
    people = [name for name, bot in state_of(game).players if not bot and not is_default_name(name)]
    name = work.name or next(iter(people), "")
    box = tag("input", name="name", value=name, maxlength=LONGEST_NAME, required=True, data_first=True)
    form = tag(
        "form.row",
        tag("label", tag("small", h("board.handin.name")), box),
        button(h("board.handin.download"), type="submit", data_primary=True),
        data_submit="handin",
    )
    return panel("handing", h("board.sheets.handin"), tag("p", h("board.handin.about")), form, closes=True)
