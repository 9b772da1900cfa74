"""`dojin print`: pages for a room with no computers."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.text import brief, languages, listing, plain, speaking, t
from .._course import catalogue
from .._engine.rules import PRESETS, Rules, checked_card
from .._play.game import Game
from .._school import named_folder
from .._school.printing import MOST_VARIANTS, game_pages, lesson_pages, write_pages

LARGEST_SEED, EXAMPLE = 999_999_999, '"5x-2 15x0 10x1..12"'
_PART = re.compile(r"([0-9]{1,9})[x×*]([-+]?[0-9]{1,9})(?:\.\.([-+]?[0-9]{1,9}))?")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=t("print.help.folder"))
    parser.add_argument("--rules", default="standard", help=t("print.help.rules", presets=", ".join(PRESETS)))
    parser.add_argument("--deck", help=t("print.help.deck", example=EXAMPLE))
    parser.add_argument("--target", type=int, help=t("print.help.target"))
    parser.add_argument("--rounds", type=int, help=t("print.help.rounds"))
    parser.add_argument("--seed", type=int, default=1, help=t("print.help.seed"))
    parser.add_argument("--variants", type=int, default=1, help=t("print.help.variants"))


def run(args: Namespace) -> None:
    root, rules = named_folder(args.folder, "print.no_name"), _chosen_rules(args)
    first = whole(args.seed, "--seed", 0, LARGEST_SEED)
    variants = range(first, first + whole(args.variants, "--variants", 1, MOST_VARIANTS))
    for code in [args.language] if args.language else languages():
        with speaking(code):
            pages = game_pages(rules)
        for lesson in catalogue.lessons(code):
            pages |= lesson_pages(lesson, variants)
        kept = write_pages(root / code, pages)
        for name in kept:
            print(t("print.kept", name=root / code / name))
        print(t("print.written", count=len(pages) - len(kept), folder=root / code))
    print(t("print.how"))


def _chosen_rules(args: Namespace) -> Rules:
    rules = _named(args.rules)
    return replace(
        rules,
        deck=rules.deck if args.deck is None else parse_deck(args.deck),
        target=rules.target if args.target is None else args.target,
        rounds=rules.rounds if args.rounds is None else args.rounds,
    )


def _named(name: str) -> Rules:
    if preset := PRESETS.get(name.strip().lower().replace("-", "_")):
        return preset()
    if name.isprintable() and len(name) < 200 and not set(name) & set("./\\") and not Path(name).is_file():
        raise DojinError(t("print.unknown_rules", given=brief(name), presets=listing(PRESETS)))
    return Game.load(name).rules


def parse_deck(text: str) -> dict[int, int]:
    """ "5x-2 10x1..12" is five −2 and ten each of 1 to 12."""
    deck: dict[int, int] = {}
    tidy = re.sub(r" ?([x×*]|\.\.) ?", r"\1", " ".join(plain(text).lower().split()))
    for part in re.findall(r"[^ ,،;]+", tidy) or [text]:
        found = _PART.fullmatch(part)
        if not found:
            raise DojinError(t("print.bad_deck", given=brief(part), example=EXAMPLE))
        low, high = sorted(checked_card(int(end)) for end in (found[2], found[3] or found[2]))
        for card in range(low, high + 1):
            if card in deck:
                raise DojinError(t("print.card_twice", card=card))
            deck[card] = int(found[1])
    return deck
