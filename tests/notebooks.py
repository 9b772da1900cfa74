"""The shipped notebooks, for tests."""

import nbformat

from dojin_learn._base.text import languages
from dojin_learn._course import catalogue
from tools.lessons.__main__ import NOTEBOOKS

LESSONS = [f"{code}/{slug}.ipynb" for code in languages() for slug in catalogue.slugs().values()]


def shipped(name):
    return nbformat.read(NOTEBOOKS / name, as_version=4)


def code_cells(name):
    return [cell for cell in shipped(name).cells if cell.cell_type == "code"]
