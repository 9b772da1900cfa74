"""Which question an answer is to: the course's, the board's, or one of the teacher's own."""

from collections import defaultdict
from collections.abc import Iterable

from ..._base.checks import faults_at
from ..._base.errors import DojinError
from ..._base.files import PathLike, parse_json, read_bytes
from ..._base.text import t
from ..._course import catalogue
from ..._lesson import Exercise, Question, arithmetic, handin
from ..._lesson.exercise import OWN
from ..._lesson.handin import Answer, Place
from ..._lesson.model import Lesson
from ..._play import saved

SUMS = "sums."  # starts the id of a sum that the board asked


class Keys:
    """A key is a lesson file or the teacher's own hand-in. Nothing in either is run."""

    def __init__(self, lessons: Iterable[Lesson], paths: Iterable[PathLike]) -> None:
        self.lessons = list(lessons)  # of two with one id, the first counts
        self.exercises: dict[str, Exercise] = {}
        self.contents: set[bytes] = set()
        self._made: dict[Place, Question] = {}
        for path in paths:
            self.contents.add(content := read_bytes(path))
            if content.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):  # in any of the UTFs
                self._add_hand_in(content, str(path))
            else:
                self.add_lesson(content, str(path))
        self._by_prompt = defaultdict(list)
        for exercise in self.exercises.values():
            self._by_prompt[exercise.prompt].append(exercise)

    def add_lesson(self, content: bytes, name: str) -> None:
        self.lessons.append(catalogue.read_lesson(content, name, stored=True))

    def lesson(self, id: str) -> Lesson | None:
        return catalogue.lesson_of(id, self.lessons)

    def question(self, answer: Answer) -> Question | None:
        """None for a teacher's question whose key was not given. An id that no key could explain raises."""
        id, place = answer.id, (answer.id, answer.seed)
        if id.startswith(OWN):
            # A teacher who mends an exercise's answer after class changes its id, but not its prompt.
            reworked = self._by_prompt.get(answer.prompt or "", [])
            return self.exercises.get(id) or (reworked[0] if len(reworked) == 1 else None)
        if not (self.lesson(id) or id.startswith(SUMS) or id.partition(".")[0].isdecimal()):
            return None
        if place not in self._made:
            self._made[place] = arithmetic.from_id(id) or catalogue.question(*place, self.lessons)
        return self._made[place]

    def _add_hand_in(self, content: bytes, name: str) -> None:
        with faults_at(name):
            data = parse_json(content)
            if data.get("format") == saved.FORMAT:
                raise DojinError(t("report.key_is_game"))
            for answer in handin.from_data(data).answers.values():
                if key := answer.key:
                    prompt, mistakes = answer.prompt or answer.id, key.get("mistakes")
                    self.exercises[answer.id] = Exercise(prompt, key.get("answer", ""), mistakes=mistakes)
                    self.exercises[answer.id].id = answer.id
