"""The chances of a shot, before it is rolled."""

from fractions import Fraction

from rules.asl.cases import doubles_lower_die, drm_working
from rules.asl.fire_table import MEANINGS
from rules.asl.hits import OUTCOME_NAMES, Outcome
from rules.asl.odds import ShotOdds, Square
from rules.asl.situation import Situation
from rules.asl.to_hit import to_hit_working
from rules.core.log import total_of
from rules.core.wording import percent, signed
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel

LETTERS: dict[Outcome, str] = {"critical": "CH", "hit": "Hit", "miss": "–"}
WAYS_OF_TWO_DICE = 36


class Working(ViewModel):
    title: str
    total: str
    lines: tuple[tuple[str, str], ...]  # each reason with its value


class OutcomeMark(ViewModel):
    outcome: Outcome
    letters: str
    name: str


class RollSquare(ViewModel):
    original: int
    marks: tuple[OutcomeMark, ...]
    final: str


class OutcomeChance(ViewModel):
    outcome: Outcome
    name: str
    chance: str
    ways: str


class Chances(ViewModel):
    workings: tuple[Working, ...]
    strip: tuple[RollSquare, ...]
    doubles_lower_die: bool
    subsequent_die: str  # what its faces give, if an Original 2 earns one
    outcomes: tuple[OutcomeChance, ...]


class BeforeTheRoll(Fragment):
    template = "asl/odds.html"

    chances: Chances | None
    faults: tuple[str, ...]


class ResultChance(ViewModel):
    result: str
    meaning: str
    bar_width: str  # the likeliest result fills the width
    chance: str
    fraction: str


class Prospects(ViewModel):
    results: tuple[ResultChance, ...]
    has_several_targets: bool
    is_smoke: bool
    keeps_rate: str
    breaks_down: str


class Effects(Fragment):
    template = "asl/effects.html"

    prospects: Prospects | None


def before_the_roll_of(form: Form[Situation], odds: ShotOdds | None) -> BeforeTheRoll:
    return BeforeTheRoll(_chances(form.value, odds) if odds else None, tuple(form.errors.values()))


def effects_of(shot: Situation, odds: ShotOdds | None) -> Effects:
    if odds is None:
        return Effects(None)
    likeliest = max(odds.results.values(), default=1)
    results = tuple(
        ResultChance(
            result=result.replace("-", "–"),
            meaning=MEANINGS[result],
            bar_width=f"{float(100 * chance / likeliest):.1f}%",
            chance=percent(chance, 2),
            fraction=str(chance),
        )
        for result, chance in odds.results.items()
    )
    prospects = Prospects(
        results=results,
        has_several_targets=shot.targets > 1,
        is_smoke=shot.ammo == "smoke",
        keeps_rate=_ways(odds.keeps_rate, WAYS_OF_TWO_DICE),
        breaks_down=_ways(odds.breaks_down, WAYS_OF_TWO_DICE),
    )
    return Effects(prospects)


def _chances(shot: Situation, odds: ShotOdds) -> Chances:
    return Chances(
        workings=(_to_hit(shot), _drm(shot)),
        strip=tuple(_square(square) for square in odds.strip),
        doubles_lower_die=doubles_lower_die(shot),
        subsequent_die=_subsequent_die(odds.subsequent_die),
        outcomes=tuple(
            OutcomeChance(outcome, OUTCOME_NAMES[outcome].capitalize(), percent(chance), _ways(chance, odds.out_of))
            for outcome, chance in odds.outcomes.items()
        ),
    )


def _to_hit(shot: Situation) -> Working:
    basic, *changes = to_hit_working(shot)
    lines = [(basic.reason, _plain(basic.value)), *((change.reason, signed(change.value)) for change in changes)]
    return Working("Modified TH#", _plain(total_of([basic, *changes])), tuple(lines))


def _drm(shot: Situation) -> Working:
    lines = drm_working(shot)
    return Working("DRM", signed(total_of(lines)), tuple((line.reason, signed(line.value)) for line in lines))


def _square(square: Square) -> RollSquare:
    marks = tuple(OutcomeMark(outcome, LETTERS[outcome], OUTCOME_NAMES[outcome]) for outcome in square.outcomes)
    lowest = _plain(square.finals[0])
    return RollSquare(square.original, marks, f"{lowest}+" if len(square.finals) > 1 else lowest)


def _subsequent_die(faces_by_outcome: dict[Outcome, list[int]]) -> str:
    if len(faces_by_outcome) < 2:
        return ""
    return ", ".join(f"{OUTCOME_NAMES[outcome]} on {_span(faces)}" for outcome, faces in faces_by_outcome.items())


def _span(faces: list[int]) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])


def _ways(chance: Fraction, out_of: int) -> str:
    return f"{chance * out_of} in {out_of}"


def _plain(number: int) -> str:
    """With a true minus sign, and no plus."""
    return signed(number).removeprefix("+")
