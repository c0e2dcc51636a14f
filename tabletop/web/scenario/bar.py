"""The score and the turns left, at the top of every page of a battle that has a scenario."""

from rules.core.mission import open_questions
from rules.core.teams import victory_of
from rules.core.wording import counted
from rules.scenario.scoring import Result, Score, field_of, name_of_side, result_of, scores, turns_left
from tabletop.storage.versions import once_a_version
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class SideScore(ViewModel):
    force: int
    name: str
    points: int


class Answer(ViewModel):
    holder: str
    label: str


class Asked(ViewModel):
    """For the macro `question` of scenario/parts.html."""

    objective: str
    turn: int
    text: str
    answers: tuple[Answer, ...]  # none for a link that cannot answer
    given: str = ""


class Proposal(ViewModel):
    why: str
    verdict: str  # blank but for the GM
    winner: int | None = None
    other_url: str = ""


class ScoreBar(Fragment):
    template = "scenario/bar.html"

    name: str
    url: str
    sides: tuple[SideScore, ...]
    time: str
    questions: tuple[Asked, ...]
    proposal: Proposal | None


def has_scenario(visit: Visit) -> bool:
    return visit.battle is not None and visit.table.battle.mission is not None


def scores_of(visit: Visit) -> list[Score]:
    """They count no hidden unit, so they are worked out once for every link."""
    return once_a_version(visit.campaign, ("scores", visit.battle), lambda: scores(visit.table))


def answers_of(visit: Visit) -> tuple[Answer, ...]:
    sides = (Answer(score.part, name_of_side(visit.table, score)) for score in scores_of(visit))
    return (*sides, Answer("nobody", "Nobody"))


def score_bar_of(visit: Visit) -> ScoreBar | None:
    if visit.battle is None or (mission := visit.table.battle.mission) is None:
        return None
    table, both = visit.table, scores_of(visit)
    is_over = table.battle.over
    return ScoreBar(
        name=mission.scenario.name,
        url=visit.url("report" if is_over else "scenario"),
        sides=tuple(SideScore(score.forces[0], name_of_side(table, score), score.points) for score in both),
        time="Final score" if is_over else _time(turns_left(table.battle)),
        questions=() if is_over else _questions(visit),
        proposal=None if is_over else _proposal(visit),
    )


def _time(left: int | None) -> str:
    if left is None:
        return "No turn limit"
    return {0: "No turns left", 1: "Last turn"}.get(left, f"{counted(left, 'turn')} left")


def _questions(visit: Visit) -> tuple[Asked, ...]:
    """One turn's at a time. Any that the GM has passed over come after this turn's."""
    battle, asked = visit.table.battle, []
    unanswered = open_questions(battle)
    for turn, objective in unanswered:
        if turn == unanswered[-1].turn:
            text = "who holds it?" if turn == battle.turn else f"who held it on turn {turn}?"
            answers = answers_of(visit) if visit.is_open else ()
            asked.append(Asked(objective.name, turn, f"{objective.name}: {text}", answers))
    return tuple(asked)


def _proposal(visit: Visit) -> Proposal | None:
    why = once_a_version(visit.campaign, ("why over", visit.battle), lambda: _result(visit).why_over)
    if not why:
        return None
    if not visit.viewer.is_gm:
        return Proposal(f"{why}. Waiting for the GM to give the result.", "")
    winner = _result(visit, as_it_will_end=True).winner
    other_url = visit.url("dashboard") + "?tool=finish"
    return Proposal(f"{why}.", verdict_of(visit), winner.forces[0] if winner else None, other_url)


def _result(visit: Visit, as_it_will_end: bool = False) -> Result:
    field = field_of(visit.table, as_it_will_end=as_it_will_end)
    assert field, "the battle has a scenario"
    return result_of(visit.table, field)


def verdict_of(visit: Visit) -> str:
    """For the GM, or once the battle is over: "Blue force wins, 300 to 100"."""
    result = _result(visit, as_it_will_end=True)
    ours, theirs = sorted(result.scores, key=lambda score: score is not result.winner)
    if result.winner is None:
        return f"A draw, {ours.points} each"
    forces = [force for force in ours.forces if force in visit.table.forces]
    victory = victory_of(visit.table, forces) if forces else f"The {ours.part} wins"
    return " ".join(filter(None, (victory, result.how))) + f", {ours.points} to {theirs.points}"
