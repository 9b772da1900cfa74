"""The one set of colours.

A stylesheet uses the variables, such as `var(--dj-ink)`. JupyterLab drops `var()` from an untrusted notebook,
so a still picture writes in the colour of the text around it and draws with the constants.
"""

BLACK, WHITE = "#17202a", "#ffffff"

# Marks: mid-tones that stand out 3 to 1 on light, dark and paper. They are too faint for small text.
MAIN, UP, DOWN, GOOD, BAD, GREY = "#14948a", "#d9622b", "#2f86d6", "#1f9d55", "#e04f4f", "#7b8794"
MARK = "#c77700"  # what to look at: the chosen card, the exact answer, the focus
SERIES = (MAIN, UP, DOWN, "#a55fd0", GOOD, GREY)  # one for each player, or each line of a chart
INK = ""  # for a border: the colour of the text around it
WASH = "rgba(128,128,128,0.18)"  # behind a bar, on any background

# The table is the same in every theme.
FELT, GOLD, CARD_BACK = "#0d6459", "#ffd54a", "#6b2a96"
_CARDS = (  # up to this card: background, ink
    (-5, "#312e81", WHITE),
    (-1, "#2554c7", WHITE),
    (0, "#bae6fd", BLACK),
    (4, "#86e0a0", BLACK),
    (8, "#fde047", BLACK),
)
_HIGHEST_CARDS = ("#c92a2a", WHITE)
SKY, WATER, EARTH, GRASS = "#dff1fd", "#7cc0f0", "#dcbf94", "#8fd19e"  # the scenes of a story

# Ink, muted, accent, good, bad and warn can each be read on paper, on shade and on the three washes.
LIGHT = {
    "ink": BLACK,
    "muted": "#525e6b",
    "paper": WHITE,
    "shade": "#eef1f4",
    "line": GREY,
    "accent": "#0d6b64",
    "on-accent": WHITE,
    "good": "#166534",
    "bad": "#b01e1e",
    "warn": "#854d0e",
    "good-wash": "#e2f6e8",
    "bad-wash": "#fdeaea",
    "warn-wash": "#fff4d1",
}
DARK = {
    "ink": "#eef1f4",
    "muted": "#b4bec9",
    "paper": "#181b1f",
    "shade": "#2a3037",
    "line": GREY,
    "accent": "#5fd4c7",
    "on-accent": BLACK,
    "good": "#86e0a0",
    "bad": "#ffa3a3",
    "warn": GOLD,
    "good-wash": "#173525",
    "bad-wash": "#451d1d",
    "warn-wash": "#3b3010",
}
_FIXED = {
    "black": BLACK,
    "white": WHITE,
    "main": MAIN,
    "up": UP,
    "down": DOWN,
    "mark": MARK,
    "wash": WASH,
    "felt": FELT,
    "past": "#46556b",  # the felt of a table that is only to look at
    "gold": GOLD,
    "back": CARD_BACK,
    "shadow": "rgba(0,0,0,0.25)",
    "gleam": "rgba(255,255,255,0.2)",
}


def card_colours(card: int | None) -> tuple[str, str]:
    """Background and ink. None is a card's back."""
    if card is None:
        return CARD_BACK, WHITE
    return next(((paper, ink) for most, paper, ink in _CARDS if card <= most), _HIGHEST_CARDS)


def variables() -> str:
    """CSS for `--dj-*`. Jupyter's theme decides in a notebook, and the device's on a page of ours.

    `data-theme` on any element overrides both, and paper is always light.
    """
    light, dark = _declared(LIGHT | {"scheme": "light"}), _declared(DARK | {"scheme": "dark"})
    darkened = '[data-jp-theme-light="false"],[data-theme="dark"]'
    return (
        f":root{{{_declared(_FIXED)}}}"
        f':root,[data-theme="light"]{{{light}}}'
        f"@media screen{{{darkened}{{{dark}}}}}"
        f'@media screen and (prefers-color-scheme:dark){{[data-theme="auto"]{{{dark}}}}}'
    )


def _declared(colours: dict[str, str]) -> str:
    return "".join(f"--dj-{name}:{colour};" for name, colour in colours.items())
