from fractions import Fraction

import pytest

from rules.core.wording import percent


@pytest.mark.parametrize(
    ("chance", "places", "text"),
    [
        (Fraction(5, 12), 0, "42%"),
        (Fraction(5, 12), 2, "41.67%"),
        (Fraction(1, 216), 0, "<1%"),
        (Fraction(1, 6**6), 2, "<0.01%"),
        (Fraction(215, 216), 0, ">99%"),
        (0.9999, 1, ">99.9%"),
        (0, 2, "0%"),
        (1, 1, "100%"),
    ],
)
def test_only_the_impossible_reads_as_none_and_only_the_certain_as_all(chance, places, text):
    assert percent(chance, places) == text
