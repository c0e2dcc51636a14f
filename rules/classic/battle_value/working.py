"""The sheet of paper on which a Battle Value is worked out."""

from math import floor

from rules.core.value import Step, Valuation

SLACK = 1e-6  # a sum that should end in exactly a half can fall short of it by this much


def rounded(figure: float) -> int:
    """Halves go up."""
    return floor(figure + 0.5 + SLACK)


class Working:
    """A running figure with every step that led to it. A step that changes nothing is left out."""

    def __init__(self) -> None:
        self.figure = 0.0
        self.steps: list[Step] = []
        self._ratings = 0.0

    def add(self, reason: str, figure: float, note: str = "") -> None:
        if figure:
            self.figure += figure
            self.steps.append(Step(reason, figure, "+", note))

    def multiply(self, reason: str, factor: float, note: str = "") -> None:
        if factor != 1:
            self.figure *= factor
            self.steps.append(Step(reason, factor, "×", note))

    def close_rating(self, name: str) -> None:
        """Put the defensive or offensive rating by, and start again from nothing."""
        self.steps.append(Step(name, self.figure, "="))
        self._ratings += self.figure
        self.figure = 0.0

    def add_ratings(self) -> None:
        self.figure = self._ratings
        self.steps.append(Step("Both ratings", self.figure, "="))

    def result(self, name: str = "Battle Value") -> Valuation:
        points = rounded(self.figure)
        return Valuation(points, (*self.steps, Step(name, points, "=")))
