"""The guided duel's one prompt. It follows from the state of play, so it is right after an undo or a reload."""

from django.urls import reverse
from markupsafe import Markup
from msgspec import Struct

from rules.classic.unit import ClassicUnit
from rules.core.phase import Phase
from rules.core.seats import place_of
from rules.core.unit import Unit
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.goes import progress_of
from tabletop.web.onward import screen_due
from tabletop.web.templating import order
from tabletop.web.visit import Visit

SETTING_UP = (
    "You pilot the {own}, and the app plays the {enemy}. Lay out a hex map, and find a miniature or a coin for each.",
    "Put the {own} on one edge of the map and the {enemy} on the far edge, facing each other.",
    "Below is your sheet. Hits take the round pips, then the square ones. Lose the head or centre torso and you lose.",
)
THE_APPS_GO = {
    Phase.MOVEMENT: "The {enemy} moves. Move its miniature as the app says, and tap the answer.",
    Phase.WEAPON_ATTACK: "The {enemy} fires. Count the hexes to you and tap that number, or No shot if it cannot see.",
    Phase.PHYSICAL_ATTACK: "The {enemy} may kick. Say whether you are in the hex in front of it.",
}


class Stage(Struct):
    step: int = 0  # of setting up


class Choice(ViewModel):
    """A link, or a button that gives an order."""

    label: str
    url: str = ""
    fields: Markup | None = None


class Guide(Fragment):
    template = "help/guide.html"

    text: str
    onward: Choice | None = None  # with none, the page itself has the answer
    other: Choice | None = None
    may_stop: bool = True


def is_guided(visit: Visit) -> bool:
    if visit.battle is None or not visit.viewer.is_gm:
        return False
    return visit.table.battle.guided and visit.table.battle.phased


def guide_of(visit: Visit) -> Guide | None:
    """None too if a side has been taken away."""
    if not is_guided(visit):
        return None
    table = visit.table
    if table.battle.over:
        return _afterwards(visit)
    own = [unit for unit in visit.own_units() if isinstance(unit, ClassicUnit)]
    enemies = [unit for unit in table.fielded() if own and table.are_enemies(own[0].force, unit.force)]
    if not enemies:
        return None
    if not all(any(unit.is_in_the_fight for unit in side) for side in (own, enemies)):
        return _ending([*own, *enemies], own[0].force)
    mech, enemy = min(own, key=lambda unit: unit.is_out), min(enemies, key=lambda unit: unit.is_out)
    if table.battle.phase is Phase.INITIATIVE and table.battle.turn == 1:
        return _setting_up(visit, mech, enemy)
    return _in_play(visit, mech, enemy)


def _setting_up(visit: Visit, mech: Unit, enemy: Unit) -> Guide:
    step = Form(Stage, visit.request.GET).value.step
    if step in range(len(SETTING_UP)):
        text = SETTING_UP[step].format(own=mech.design.chassis, enemy=enemy.design.chassis)
        return Guide(text, Choice("Next", f"{visit.unit_url(mech)}?step={step + 1}"))
    is_simple = visit.table.rules.beginner
    rules = "This game leaves out heat and critical hits." if is_simple else "This game has heat and critical hits."
    switch = order("set_rules", **{"rules.beginner": not is_simple})
    return Guide(
        f"{rules} Each turn begins with a roll, and its loser moves first.",
        Choice("Begin", fields=_end_phase(visit)),
        Choice("Put them in" if is_simple else "Leave them out", fields=switch),
    )


def _in_play(visit: Visit, mech: ClassicUnit, enemy: Unit) -> Guide:
    battle, screen, name = visit.table.battle, screen_due(visit), enemy.design.chassis
    done = order("done", force=mech.force, turn=battle.turn, phase=battle.phase)
    if screen is None:
        is_awaited = place_of(visit.table, mech) in progress_of(visit).awaited
        onward = Choice("Go on", fields=done if is_awaited else _end_phase(visit))
        if battle.phase is Phase.PHYSICAL_ATTACK and is_awaited:
            strike = Choice("Strike", visit.url("physical", mech.number))
            return Guide(f"If the {name} is in the next hex, you may strike it. Otherwise go on.", onward, strike)
        return Guide("There is nothing more to do in this phase.", onward)
    is_the_apps = screen == visit.url("opponent")
    if visit.request.path != screen:
        return Guide(f"It is the {name}’s go." if is_the_apps else "It is your go.", Choice("Go there", screen))
    if is_the_apps:
        return Guide(THE_APPS_GO.get(battle.phase, "Answer for the {enemy}.").format(enemy=name))
    if battle.phase is Phase.MOVEMENT:
        return Guide(_how_to_move(mech))
    if battle.phase is Phase.WEAPON_ATTACK:
        caution = "" if mech.is_simplified else " Heat-safe keeps you cool."
        return Guide(f"Count the hexes to the {name}, tap that number, then Fire. With no shot, Hold fire.{caution}")
    return Guide("You are close enough to strike. Tap a blow.", other=Choice("No blow", fields=done))


def _how_to_move(mech: ClassicUnit) -> str:
    if mech.is_prone:
        return "You have fallen. Tap Stand to try to get up, or Still to stay down."
    speed = mech.speed
    running = f", or {speed.run} at a run" if speed.run > speed.walk else ""
    return f"Move your miniature up to {speed.walk} hexes{running}. Turning one side costs 1. Tap the hexes it went."


def _ending(units: list[Unit], own_force: int) -> Guide:
    winner = next((unit.force for unit in units if unit.is_in_the_fight), None)
    verdict = "It is a draw." if winner is None else "You have won." if winner == own_force else "You have lost."
    finish = Choice("Finish", fields=order("finish_battle", winner=winner))
    return Guide(f"{verdict} Finish the duel.", finish)


def _afterwards(visit: Visit) -> Guide:
    if visit.request.path != visit.url("report"):
        return Guide("The duel is over.", Choice("See the report", visit.url("report")), may_stop=False)
    advice = "That is a whole game. Try Lance on lance next, or muster forces of your own."
    return Guide(advice, Choice("Home", reverse("home")), may_stop=False)


def _end_phase(visit: Visit) -> Markup:
    return order("end_phase", turn=visit.table.battle.turn, phase=visit.table.battle.phase)
