"""The turn, as a sheet tells it: this phase's business above the diagram, and the unit's latest action below."""

from rules.campaign.orders.muster import Enlisted, PilotSet
from rules.core.pace import Pace
from rules.core.phase import Phase
from tabletop.play.story import Story
from tabletop.web.classic.panels.movement import Move, move_of
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Button
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.guidance import last_force_standing, last_phase_end, next_to_act, prompt
from tabletop.web.stories import LogLine, log_line_of
from tabletop.web.templating import order
from tabletop.web.visit import Visit

MOST_TOLD_OF_A_PHASE = 6  # events
HITS_WAIT = "Hits take effect when the phase ends, so the dying shoot back."
PURPOSES = {
    Phase.PHYSICAL_ATTACK: "Units in adjacent hexes may strike.",
    Phase.HEAT: "Heat is settled as the phase ends.",
}


class MoveNow(Fragment):
    template = "classic/sheet/move_now.html"

    move: Move
    mishap: LogLine | None
    next_unit: Link | None
    end_phase: Button | None
    prompt: str | None


class BetweenAttacks(Fragment):
    """While there is little to mark: what the last phase left behind, and what this one is for."""

    template = "classic/sheet/between_attacks.html"

    ended: LogLine | None
    prompt: str | None


class ThisPhase(Fragment):
    template = "classic/sheet/this_phase.html"

    business: MoveNow | BetweenAttacks | None


class Latest(Fragment):
    template = "classic/sheet/latest.html"

    line: LogLine | None


class Hint(Fragment):
    template = "classic/sheet/hint.html"

    sentences: tuple[str, ...]


class Turn(ViewModel):
    this_phase: ThisPhase
    latest: Latest
    hint: Hint | None


def turn_of(sheet: AnySheet) -> Turn:
    visit, story = sheet.visit, _latest_story(sheet)
    business: MoveNow | BetweenAttacks | None = None
    told_above = None
    if sheet.moves_now:
        told_above = story if story and _is_mishap(visit, story) else None
        business = _move_now(sheet, told_above)
    elif sheet.phase and sheet.phase is not visit.game.attack_phase:
        ended = last_phase_end(visit)
        told_above = ended if ended and ended.news() else None
        business = _between_attacks(sheet, told_above)
    line = None
    if story and not (told_above and told_above.action == story.action):
        line = log_line_of(visit, story, sheet.unit.number)
    hint = _hint(sheet, is_untouched=story is None) if sheet.is_playing else None
    return Turn(ThisPhase(business), Latest(line), hint)


def _latest_story(sheet: AnySheet) -> Story | None:
    """Mustering is no part of a unit's story."""
    story = sheet.visit.latest(sheet.unit.number)
    return None if story and isinstance(story.entries[0], Enlisted | PilotSet) else story


def _is_mishap(visit: Visit, story: Story) -> bool:
    battle = visit.table.battle
    return (story.action.turn, story.action.phase) == (battle.turn, battle.phase) and bool(story.news())


def _move_now(sheet: AnySheet, mishap: Story | None) -> MoveNow:
    visit, table, unit = sheet.visit, sheet.visit.table, sheet.unit
    next_unit = end_phase = None
    if sheet.has_just_moved:
        following = next_to_act(visit, unit)
        if following and following is not unit:
            next_unit = Link(f"Next: {following.name}", visit.unit_url(following))
        elif visit.viewer.is_gm and not table.game.yet_to_act(table):
            ending = order("end_phase", turn=table.battle.turn, phase=table.battle.phase)
            end_phase = Button("All have moved: end the phase", ending, "primary")
    return MoveNow(
        move=move_of(sheet),
        mishap=log_line_of(visit, mishap, unit.number) if mishap else None,
        next_unit=next_unit,
        end_phase=end_phase,
        prompt=None if sheet.has_just_moved and visit.viewer.is_gm else prompt(visit),
    )


def _between_attacks(sheet: AnySheet, ended: Story | None) -> BetweenAttacks:
    visit = sheet.visit
    return BetweenAttacks(
        ended=log_line_of(visit, ended, sheet.unit.number, MOST_TOLD_OF_A_PHASE) if ended else None,
        prompt=None if last_force_standing(visit) or visit.pending else _purpose_of_phase(visit),
    )


def _purpose_of_phase(visit: Visit) -> str:
    is_gm = visit.viewer.is_gm
    if visit.table.battle.pace is not Pace.EVERY_PHASE:
        return f"{PURPOSES.get(visit.table.battle.phase, '')} {prompt(visit)}".strip()
    match visit.table.battle.phase:
        case Phase.INITIATIVE:
            return f"{prompt(visit)} The loser moves and fires first."
        case Phase.PHYSICAL_ATTACK:
            ending = "If none does, end the phase." if is_gm else "The GM ends the phase."
            return f"Units in adjacent hexes may strike. {ending}"
        case Phase.HEAT:
            return f"Every unit’s heat is settled when {'you end' if is_gm else 'the GM ends'} the phase."
        case _:
            return prompt(visit)


def _hint(sheet: AnySheet, is_untouched: bool) -> Hint:
    sentences = [prompt(sheet.visit), HITS_WAIT] if sheet.phase is sheet.visit.game.attack_phase else []
    if is_untouched:
        sentences.append(sheet.hint)
    return Hint(tuple(sentences))
