"""A list runs the way of its language."""

import re

from dojin_learn._base.text import listing, speaking


def test_a_persian_list_has_a_letter_outside_its_isolates_to_give_it_its_direction():
    with speaking("fa"):
        listed = listing(["Zed", "سارا", "مینا"])
    assert re.sub("\u2068.*?\u2069", "_", listed) == "_، سارا، مینا"
