"""Small sums and look-ups that many rules share."""

from collections.abc import Mapping

from rules.core.log import Modifier


def halved_up(number: int) -> int:
    return -(-number // 2)


def counting(*modifiers: Modifier) -> list[Modifier]:
    """The modifiers that change anything."""
    return [modifier for modifier in modifiers if modifier.value]


def step_reached(steps: Mapping[int, int], level: int) -> int:
    """The value of the highest step at or under `level`, or 0 below the first. The steps must rise."""
    value = 0
    for step, at_step in steps.items():
        if step > level:
            break
        value = at_step
    return value


def all_that_apply(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, applies in phrases.items() if applies]


def first_that_applies(phrases: Mapping[str, object]) -> str:
    """Empty if none does."""
    for phrase, applies in phrases.items():
        if applies:
            return phrase
    return ""
