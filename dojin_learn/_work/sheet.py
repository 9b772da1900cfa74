"""One pupil's state, folded from the events of her sittings. It holds tries, and never marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._play.puzzles import is_puzzle
from .events import Event
from .games import KeptGame, furthest

Place = tuple[str, int | None]  # a question's id and seed


class Try(NamedTuple):
    text: str  # as she typed it; for a pick, its place among the options, such as "#2"
    order: int  # in the record. The first try is the first that the store received.
    sitting: str
    time: int
    hints: int  # that she had seen by then
    late: bool  # it came after she was shown the answer or had finished the paper, and so counts for nothing
    data: Mapping[str, Any]  # the whole event's, with what was asked


@dataclass(eq=False, slots=True)
class Answer:
    """All that a pupil did with one question."""

    id: str
    seed: int | None = None
    tries: list[Try] = field(default_factory=list)
    hints: int = 0
    revealed: bool = False  # she asked to be shown the answer
    ended: bool = False  # it is on a paper that she has finished
    draft: Mapping[str, Any] | None = None  # what stands in a check's box, as its try would hold it
    prompt: str = ""  # of an exercise made in Python
    key: Mapping[str, Any] | None = None  # of such an exercise, once its answer is no secret
    marked: Any = None  # the marker's own note, which any change wipes

    @property
    def attempts(self) -> list[str]:
        return [each.text for each in self.tries]


class TaskTry(NamedTuple):
    """Python of hers, as her own computer checked it. Nobody else can mark it, so it is no `Answer`."""

    code: str
    result: str
    passed: bool
    reply: str


@dataclass
class Paper:
    """A check that she has sat, even if she left it blank."""

    began: tuple[int, int]  # the time, and the order in the record
    sitting: str
    finished: bool = False


def lesson_of(question: str) -> str:
    return question.partition(".")[0]


class Sheet:
    def __init__(self) -> None:
        self.answers: dict[Place, Answer] = {}  # in the order that they were begun
        self.by_question: dict[str, list[Answer]] = {}
        self.by_lesson: dict[str, list[Answer]] = {}
        self.practice: dict[str, int] = {}  # the number of the set that each practice shows
        self.sets: dict[str, list[tuple[str, int]]] = {}  # and that set's questions
        self.tasks: dict[str, list[TaskTry]] = {}  # by the task's id
        self.papers: dict[str, Paper] = {}  # by the check's id
        self.last_lesson = ""  # in which she answered
        self._games: list[KeptGame] = []

    @property
    def games(self) -> list[KeptGame]:
        """Each game once, as far as it got, in the order that they were begun."""
        return furthest(self._games)

    @property
    def answered(self) -> int:
        return sum(bool(answer.tries) for answer in self.answers.values()) + len(self.tasks)

    @property
    def is_empty(self) -> bool:
        return not (self.answers or self.tasks or self.papers or self.games)

    def answer(self, id: str, seed: int | None) -> Answer:
        return self.answers.get((id, seed)) or Answer(id, seed, ended=self.has_finished(lesson_of(id)))

    def furthest_of(self, game: KeptGame) -> KeptGame:
        return next((each for each in self.games if each.continues(game.deal, game.moves)), game)

    def has_finished(self, check: str) -> bool:
        return check in self.papers and self.papers[check].finished

    def take_game(self, game: KeptGame) -> None:
        self._games.append(game)

    def take(self, order: int, event: Event) -> None:
        data = event.data
        match event.kind:
            case "practice":
                self.practice[data["id"]] = data["number"]
                self.sets.pop(data["id"], None)
                if data.get("questions"):
                    self.sets[data["id"]] = [(id, seed) for id, seed in data["questions"]]
            case "try" if "code" in data:
                tried = TaskTry(data["code"], data["text"], data.get("passed", False), data.get("reply", ""))
                self.tasks.setdefault(data["question"], []).append(tried)
            case "paper" | "finish":
                paper = self.papers.setdefault(data["lesson"], Paper((event.time, order), event.sitting))
                if event.kind == "finish":
                    paper.finished = True
                    for answer in self.by_lesson.get(data["lesson"], ()):
                        answer.ended, answer.marked = True, None
            case _:
                self._answered(self._begun(data["question"], data.get("seed")), order, event)

    def _begun(self, id: str, seed: int | None) -> Answer:
        if (id, seed) not in self.answers:
            answer = self.answers[id, seed] = self.answer(id, seed)
            self.by_question.setdefault(id, []).append(answer)
            self.by_lesson.setdefault(lesson_of(id), []).append(answer)
        return self.answers[id, seed]

    def _answered(self, answer: Answer, order: int, event: Event) -> None:
        data, answer.marked = event.data, None
        if not is_puzzle(answer.id):
            self.last_lesson = lesson_of(answer.id)
        answer.prompt, answer.key = data.get("prompt") or answer.prompt, data.get("key") or answer.key
        match event.kind:
            case "try" if not _is_copy(data, answer):
                late = answer.revealed or answer.ended
                answer.tries.append(
                    Try(data["text"], order, event.sitting, event.time, answer.hints, late, data)
                )
            case "draft":
                answer.draft = data
            case "reveal":
                answer.revealed = True
        answer.hints = max(answer.hints, data.get("hints", 0))


def _is_copy(data: Mapping[str, Any], answer: Answer) -> bool:
    """Hand-ins of version 1 listed each different answer once, and copied them from file to file."""
    return "migrated" in data and any(
        each.text == data["text"] and "migrated" in each.data for each in answer.tries
    )
