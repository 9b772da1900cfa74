"""What a teacher gives to mark her own questions by."""

from collections import defaultdict
from collections.abc import Iterable

from ..._base.checks import faults_at
from ..._base.errors import DojinError
from ..._base.files import PathLike, read_bytes
from ..._base.text import t
from ..._course import catalogue
from ..._lesson import Exercise
from ..._lesson.model import Lesson
from ..._work import handin
from ..._work.contents import MOST_BYTES
from ..._work.sheet import Answer


class Keys:
    """A key is a lesson file or the teacher's own hand-in. Nothing in either is run."""

    def __init__(self, lessons: Iterable[Lesson], paths: Iterable[PathLike]) -> None:
        self.lessons = list(lessons)  # of two with one id and language, the first counts
        self.exercises: dict[str, Exercise] = {}
        self.contents: set[bytes] = set()
        for path in paths:
            self.contents.add(content := read_bytes(path, MOST_BYTES))
            if content.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):  # in any of the UTFs
                self._add_hand_in(content, str(path))
            else:
                self.lessons.append(catalogue.read_lesson(content, str(path)))
        self._by_prompt = defaultdict(list)
        for exercise in self.exercises.values():
            self._by_prompt[exercise.prompt].append(exercise)

    def exercise(self, answer: Answer) -> Exercise | None:
        """A teacher who mends an exercise's answer after class changes its id, but not its prompt."""
        reworked = self._by_prompt.get(answer.prompt, [])
        return self.exercises.get(answer.id) or (reworked[0] if len(reworked) == 1 else None)

    def _add_hand_in(self, content: bytes, name: str) -> None:
        with faults_at(name):
            file = handin.read(content)
            if file.is_game:
                raise DojinError(t("report.key_is_game"))
            for event in file.events:
                if "question" in event.data and (key := event.data.get("key")):
                    id = event.data["question"]
                    prompt = event.data.get("prompt") or id
                    given = {name: key[name] for name in ("mistakes", "within") if name in key}
                    self.exercises[id] = Exercise(prompt, key.get("answer", ""), **given)
                    self.exercises[id].id = id
