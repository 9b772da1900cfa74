"""Questions that take one try: a prediction, and a question of a check or an exit ticket."""

from markupsafe import Markup

from .question import Question, Result, Showing


class OneTry(Question):
    """Another question without its hints, closed by the first answer."""

    takes_one_try = True

    def __init__(self, question: Question) -> None:
        super().__init__(
            lambda: question.prompt,
            solution=lambda: question.solution,
            figure=lambda: question.figure,
            solution_figure=lambda: question.solution_figure,
        )
        self.drawn = lambda: question.drawn
        self.question, self.id, self.seed = question, question.id, question.seed
        self.kind, self.options, self.cards = question.kind, question.options, question.cards
        self.places_in_version_1 = question.places_in_version_1
        self.takes_one_click = question.takes_one_click

    @property
    def answer_text(self) -> str:
        return self.question.answer_text

    @property
    def wrong_answers(self) -> dict[str, str]:
        return self.question.wrong_answers

    def check(self, text: str) -> Result:
        return self.question.check(text)

    def on_a_key(self) -> str:
        return self.question.on_a_key()

    def in_full(self) -> str:
        return self.question.in_full()

    def in_words(self, attempt: str) -> str:
        return self.question.in_words(attempt)

    def in_one_spelling(self, attempt: str) -> str:
        return self.question.in_one_spelling(attempt)

    def picks(self, text: str) -> tuple[int, ...]:
        return self.question.picks(text)

    def controls(self, showing: Showing) -> Markup:
        return self.question.controls(showing)

    def take(self, held: str, action: str, value: str) -> str | None:
        return self.question.take(held, action, value)

    def sent(self, typed: str, held: str) -> str:
        return self.question.sent(typed, held)

    def on_paper(self, *, is_guess: bool) -> Markup:
        return self.question.on_paper(is_guess=is_guess)


class Prediction(OneTry):
    """A guess, which is never called wrong."""

    title, send_label = "exercises.prediction", "exercises.labels.predict"
    counts = False


class Check(OneTry):
    """A marked try. Before a strand it `reveals` nothing, not even the mark: its twin comes after it."""

    title = "exercises.one_try"
    keeps_drafts = True  # her box is kept until she hands it in

    def __init__(self, question: Question, *, reveals: bool = True) -> None:
        super().__init__(question)
        self.reveals = reveals
        self.send_label = "exercises.labels.check" if reveals else "exercises.labels.hand_in"
        self.takes_one_click = False  # its one try must not go on a slip of the finger


def inner(question: Question) -> Question:
    return inner(question.question) if isinstance(question, OneTry) else question
