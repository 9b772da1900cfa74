"""What a lesson's notebook calls: `start` in its first cell, then the lesson's parts by name."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.text import brief, current_language, listing, t
from .._course import catalogue
from .._lesson import model
from .._lesson.practice import practice_for, question_for
from .._parts import toys
from .._parts.handin import HandInPart
from .._parts.lesson import part_for
from . import _order, _packing, _pictures, _tasks

__all__ = ["ask", "hand_in", "practice", "ready", "show", "solved", "start", "task"]


def start(number: int | None = None, *, lesson: str | None = None) -> object:
    """Begin a lesson, or begin it again. Answers given so far are kept.

    `lesson` is a teacher's own, as `dojin build` packs it into the first cell.
    """
    # Imported in each function, since `dojin build` comes through this package and needs no widgets.
    from .._hosts.notebook import notebook_work
    from . import _notice

    if lesson is not None:
        _order.begin(catalogue.read_lesson(_packing.unpacked(lesson), stored=True))
        notebook_work().record.teach([_order.lesson()])
    elif (id := f"{whole(number, 'number', 0, int(max(catalogue.lab_slugs()))):02}") in catalogue.lab_slugs():
        _order.begin(catalogue.lab(id))
    else:
        _order.begin(catalogue.lesson(id))
    begun = _order.lesson()
    return _notice.started(
        t("course.begun") if begun.place is None else t("course.started", label=begun.label)
    )


def ready() -> None:
    """Stop this cell, and say what to do, if the lesson's first cell has not run."""
    _order.lesson()


def ask(name: str, *more: str) -> object:
    """One of the lesson's questions, or several, one under another."""
    if more:
        return _Questions(ask(each) for each in (name, *more))
    lesson = _order.lesson()
    if not isinstance(name, str) or (asked := lesson.find(name)) is None:
        raise _unknown(name, [each.cell or each.name for each in lesson.asked() if each.role != "practice"])
    return question_for(asked)


def practice(*names: str, size: int | None = None) -> object:
    """Sets of `size` questions of the named kinds, or of all, with other numbers for each pupil."""
    lesson = _order.lesson()
    varying = {each.name: each for each in lesson.asked(retired=True) if each.varies}
    for name in names:
        if not isinstance(name, str) or name not in varying:
            raise _unknown(name, varying)
    sets = [block for block in lesson.blocks if isinstance(block, model.PracticeSet)]
    chosen = [varying[name] for name in names] or [each for block in sets for each in block.questions]
    if not chosen:
        raise _unknown("practice", varying)
    usual = None if names else sets[0].size
    return practice_for(model.PracticeSet(questions=tuple(chosen), size=usual if size is None else size))


def show(name: str, **options: object) -> object:
    """One of the lesson's boards or pictures, or a toy such as "number_line"."""
    from .._hosts.notebook import PartWidget, notebook_work

    lesson = _order.lesson()
    known: dict[str, model.Block] = {toy: model.Toy(toy=toy) for toy in toys.names()}
    for each in (*lesson.blocks, *lesson.retired, *_pictures.blocks_of(lesson)):
        if not isinstance(each, model.Prose | model.Code | model.Task | model.Asked):
            known[each.name] = each
    if not isinstance(name, str) or name not in known:
        raise _unknown(name, known)
    if isinstance(block := known[name], model.Toy):
        block = replace(block, options={**block.options, **options})
    elif options:
        raise _unknown(next(iter(options)), known)
    part = part_for(lesson, block, notebook_work(), current_language())
    assert part
    return PartWidget(part)


def task(name: str, value: object) -> _tasks.Verdict:
    """Check the learner's own value or function, and keep her code and the result in her work."""
    from .._hosts.notebook import notebook_work

    return _tasks.attempt(_task(name), value, notebook_work())


def solved(*names: str) -> bool:
    """Whether the latest check of each of these tasks passed. If not, it says which are missing."""
    missing = [name for name in names if not _tasks.has_passed(_task(name))]
    if missing:
        from IPython.display import display

        display(_tasks.Verdict(False, "", t("tasks.waiting", names=listing(missing))))  # type: ignore[no-untyped-call]
    return not missing


def _task(name: str) -> model.Task:
    tasks = _order.lesson().tasks()
    if not isinstance(name, str) or name not in tasks:
        raise _unknown(name, tasks)
    return tasks[name]


def hand_in() -> object:
    """What is left of the lesson, and the buttons that save the pupil's work as a file and open it again."""
    from .._hosts.notebook import PartWidget, notebook_work

    lesson = _order.lesson() if _order.has_begun() else None
    return PartWidget(HandInPart(notebook_work(), current_language(), lesson))


class _Questions(tuple[object, ...]):
    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self)  # type: ignore[no-untyped-call]


def _unknown(name: object, known: Collection[str]) -> DojinError:
    return DojinError(t("course.unknown", given=brief(name), known=listing(known)))
