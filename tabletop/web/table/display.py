"""The table display: the dashboard for a television. Its viewer is always a spectator."""

from itertools import islice

from rules.core.standings import standings
from tabletop.play.story import Story
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.goes import Call, call_of
from tabletop.web.guidance import prompt
from tabletop.web.pages import Page
from tabletop.web.scenario.bar import ScoreBar, score_bar_of
from tabletop.web.stories import Gist, ShortStory, gist_of, short_story_of
from tabletop.web.table.forces import Forces, forces_in_play
from tabletop.web.table.progress import PhaseStep, StandingsChart, phase_track_of, result_of, standings_chart_of
from tabletop.web.visit import Visit

LATELY_LINES = 6


class Marquee(Fragment):
    template = "table/display/marquee.html"

    heading: str
    phases: tuple[PhaseStep, ...]
    call: Call | None
    prompt: str
    battle_name: str
    dashboard_url: str
    score_bar: ScoreBar | None


class LastAttack(Fragment):
    template = "table/display/last_attack.html"

    story: ShortStory | None


class LatelyLine(ViewModel):
    action: int
    title: str
    gist: Gist


class Lately(Fragment):
    template = "table/display/lately.html"

    lines: tuple[LatelyLine, ...]


class DisplayPage(Page):
    template = "table/display.html"

    marquee: Marquee
    forces: Forces
    last_attack: LastAttack
    lately: Lately
    chart: StandingsChart | None


def display_page_of(visit: Visit) -> DisplayPage:
    by_turn, yet_to_act = standings(visit.table), visit.game.yet_to_act(visit.table)
    recent = list(islice((story for story in visit.lately() if not story.action.undone), LATELY_LINES))
    attack = visit.latest(where=_is_attack)
    involved = {*attack.entries[0].units, *attack.damage} if attack else set()
    return DisplayPage(
        title="Table display",
        marquee=_marquee(visit),
        forces=forces_in_play(visit, by_turn, yet_to_act, linked=False, involved=involved),
        last_attack=LastAttack(short_story_of(visit, attack) if attack else None),
        lately=_lately(recent, told_already=attack.action.number if attack else None),
        chart=standings_chart_of(visit.table, by_turn),
    )


def _is_attack(story: Story) -> bool:
    return not story.action.undone and (bool(story.damage) or hasattr(story.entries[0], "target"))


def _marquee(visit: Visit) -> Marquee:
    table = visit.table
    return Marquee(
        heading=result_of(table) or f"Turn {table.battle.turn}",
        phases=phase_track_of(table),
        call=call_of(visit),
        prompt=prompt(visit),
        battle_name=table.battle.name,
        dashboard_url=visit.url("dashboard"),
        score_bar=score_bar_of(visit),
    )


def _lately(recent: list[Story], told_already: int | None) -> Lately:
    stories = [story for story in recent if story.action.number != told_already]
    return Lately(tuple(LatelyLine(story.action.number, story.title, gist_of(story)) for story in stories))
