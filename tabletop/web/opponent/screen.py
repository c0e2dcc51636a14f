"""The screen on which any player answers for the app's units. When their go is over, it leads back to the player's."""

from django.http import Http404, HttpResponse
from msgspec import Struct
from msgspec.structs import replace

from rules.core.phase import Phase
from rules.opponent.turn import tasks
from tabletop.play.story import Story
from tabletop.web.classic.panels.turn import MOST_TOLD_OF_A_PHASE
from tabletop.web.classic.result import Earlier, earlier_of, lead_on
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment
from tabletop.web.frame import Link
from tabletop.web.games import Tab
from tabletop.web.goes import awaits_the_app, is_conducted, progress_of
from tabletop.web.guards import game_page
from tabletop.web.guidance import last_phase_end, prompt
from tabletop.web.onward import screen_due
from tabletop.web.opponent.answers import carry_out_answer
from tabletop.web.opponent.questions import attack_question_of, move_question_of, reach_question_of
from tabletop.web.pages import Page, show
from tabletop.web.stories import LogLine, log_line_of
from tabletop.web.visit import Visit


class Wish(Struct):
    stay: bool = False  # its player has come to play the app's units out of turn
    unit: int | None = None  # to ask about before the others


class Foot(Fragment):
    template = "opponent/foot.html"

    prompt: str
    ended: LogLine | None
    others: tuple[Link, ...]
    onward: Link | None


class OpponentPage(Page):
    template = "opponent/page.html"

    earlier: Earlier | None
    has_headline: bool
    question: Fragment | None
    foot: Foot


@game_page
def opponent(visit: Visit) -> HttpResponse:
    if not visit.pages.has_units:
        raise Http404
    if "answer" in visit.request.POST:
        carry_out_answer(visit)
    wish, here = Form(Wish, visit.request.GET).valid(), visit.url("opponent")
    onward, latest = screen_due(visit), visit.latest(where=_is_a_units_deed)
    news = latest if latest and _is_news(latest) else None
    if onward and onward not in (here, visit.url("units")) and not wish.stay:
        return lead_on(visit, onward, news.action.number if news else 0)

    question, others = _question(visit, wish) if visit.is_open else (None, ())
    earlier, ended = earlier_of(visit, latest), last_phase_end(visit)
    foot = Foot(
        prompt="" if question else prompt(visit),
        ended=log_line_of(visit, ended, most=MOST_TOLD_OF_A_PHASE) if ended and ended.news() else None,
        others=others,
        onward=None if question else Link("On to your units", onward or visit.url("units")),
    )
    page = OpponentPage("The app’s go", replace(earlier, again=None) if earlier else None, bool(news), question, foot)
    return show(visit, page, tab=Tab.UNITS)


def _is_a_units_deed(story: Story) -> bool:
    return bool(story.entries[0].units) and not story.action.undone


def _is_news(story: Story) -> bool:
    """An attack is, and so is a move that ended in a fall."""
    return len(story.entries[0].units) > 1 or bool(story.news())


def _question(visit: Visit, wish: Wish) -> tuple[Fragment | None, tuple[Link, ...]]:
    """With the other units that are due, any of which a player may have act first."""
    table, is_its_go = visit.table, awaits_the_app(visit)
    if table.battle.phased and table.battle.phase is Phase.PHYSICAL_ATTACK:
        reach = reach_question_of(visit) if is_its_go or wish.stay else None
        return reach if reach and (is_its_go or reach.strikers) else None, ()
    due = tasks(table, progress_of(visit).go if is_conducted(visit) else None)
    if not due or not (is_its_go or wish.stay or not table.battle.phased):
        return None, ()
    due.sort(key=lambda task: task.tactics.unit.number != wish.unit)
    tactics, is_a_move = due[0]
    address = f"{visit.url('opponent')}?{'stay=true&' if wish.stay else ''}unit="
    others = tuple(Link(task.tactics.unit.name, f"{address}{task.tactics.unit.number}") for task in due[1:])
    return move_question_of(visit, tactics) if is_a_move else attack_question_of(visit, tactics), others
