"""Questions that take one try: a prediction, and a question of a check or an exit ticket."""

from .question import Question, Result


class OneTry(Question):
    """Another question without its hints, closed by the first answer."""

    reveals = True  # the answer and its working follow the try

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

    @property
    def answer_text(self) -> str:
        return self.question.answer_text

    @property
    def wrong_answers(self) -> dict[str, str]:
        return self.question.wrong_answers

    def check(self, text: str) -> Result:
        return self.question.check(text)


class Prediction(OneTry):
    """A guess, which is never called wrong."""


class Check(OneTry):
    """A marked try. Before a strand it `reveals` nothing, not even the mark: its twin comes after it."""

    def __init__(self, question: Question, *, reveals: bool = True) -> None:
        super().__init__(question)
        self.reveals = reveals


def inner(question: Question) -> Question:
    return inner(question.question) if isinstance(question, OneTry) else question
