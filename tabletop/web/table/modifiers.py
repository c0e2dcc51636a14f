"""The page of standing modifiers, where the GM changes a unit's quirks too. The address says what they are for."""

from collections.abc import Iterator

from django.http import HttpResponse
from markupsafe import Markup

from rules.classic.quirks.rows import QUIRKS, row_of, title_of
from rules.classic.unit import ClassicUnit
from rules.core.orders.standing import still_counting
from rules.core.standing import APPLIES, Standing
from rules.core.unit import Unit
from tabletop.web.attack.parts import Options
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.templating import order
from tabletop.web.visit import Visit

EVERYONE = "battle"
UNTIL = {
    "battle": "The rest of the battle",
    "turn": "A number of turns",
    "phase": "This phase",
    "removed": "Until it is removed",
}


class Holder(ViewModel):
    """A unit, a force, or with neither the whole battle."""

    name: str
    may_change: bool
    unit: int | None = None
    force: int | None = None

    @property
    def key(self) -> str:
        """As the address has it."""
        return f"unit-{self.unit}" if self.unit else f"force-{self.force}" if self.force else EVERYONE

    def sends(self, tag: str, /, **fields: str) -> Markup:
        named = {"unit": self.unit} if self.unit else {"force": self.force} if self.force else {}
        return order(tag, **named, **fields)


class Line(ViewModel):
    name: str
    text: str
    removal: Markup | None


class StandingList(Fragment):
    template = "table/modifiers/standing.html"

    lines: tuple[Line, ...]


class NewModifier(Fragment):
    template = "table/modifiers/new.html"

    holders: Options
    holder: str
    sends: Markup
    applies: Options
    until: Options
    counts_turns: bool


class QuirkEditor(Fragment):
    template = "table/modifiers/quirks.html"

    unit: int
    name: str
    lines: tuple[Line, ...]
    of_unit: Options
    of_weapons: Options
    weapons: Options
    offers_rule: bool


class ModifiersPage(Page):
    template = "table/modifiers.html"

    back: Link | None
    standing: StandingList
    new: NewModifier | None
    quirks: QuirkEditor | None


def modifiers_url(visit: Visit, unit: Unit) -> str:
    return f"{visit.url('modifiers')}?on=unit-{unit.number}"


@game_page
def modifiers(visit: Visit) -> HttpResponse:
    holders = list(_holders(visit))
    own = [holder for holder in holders if holder.may_change]
    chosen = next((holder for holder in own if holder.key == visit.request.GET.get("on")), next(iter(own), None))
    unit = visit.table.units[chosen.unit] if chosen and chosen.unit else None
    page = ModifiersPage(
        title="Standing modifiers",
        back=Link(unit.name, visit.unit_url(unit)) if unit and _has_a_page(visit, unit) else None,
        standing=StandingList(tuple(_line(holder, each) for holder in holders for each in _held_by(visit, holder))),
        new=_new_modifier(visit, own, chosen) if chosen else None,
        quirks=_quirk_editor(visit, unit) if visit.viewer.is_gm and isinstance(unit, ClassicUnit) else None,
    )
    return show(visit, page)


def _has_a_page(visit: Visit, unit: Unit) -> bool:
    return visit.battle is not None or isinstance(unit, ClassicUnit)


def _holders(visit: Visit) -> Iterator[Holder]:
    """Between battles there are only units, and those that are in a battle are changed there."""
    table, viewer = visit.table, visit.viewer
    if visit.battle is not None:
        yield Holder("The whole battle", visit.is_open and viewer.is_gm)
        for number, force in table.forces.items():
            yield Holder(force.name, visit.is_open and (viewer.is_gm or viewer.force == number), force=number)
    for unit in table.fielded():
        yield Holder(unit.name, visit.may_change(unit), unit=unit.number)


def _held_by(visit: Visit, holder: Holder) -> list[Standing]:
    table = visit.table
    if holder.unit:
        return still_counting(table, table.units[holder.unit].modifiers)
    return [each for each in still_counting(table, table.battle.modifiers) if each.force == holder.force]


def _line(holder: Holder, standing: Standing) -> Line:
    removal = holder.sends("remove_modifier", name=standing.name, applies=standing.applies)
    return Line(standing.name, f"{holder.name}: {standing.effect}", removal if holder.may_change else None)


def _new_modifier(visit: Visit, own: list[Holder], chosen: Holder) -> NewModifier:
    in_battle = visit.battle is not None
    offered = {
        "attacks-on": chosen.key != EVERYONE,
        "piloting": visit.game.rolls_piloting,
        "initiative": chosen.force is not None,
        "battle": in_battle,
        "turn": in_battle,
        "phase": in_battle and visit.table.battle.phased,
        "removed": chosen.unit is not None,
    }
    return NewModifier(
        holders=tuple((holder.key, holder.name) for holder in own),
        holder=chosen.key,
        sends=chosen.sends("add_modifier"),
        applies=tuple((key, row.words.capitalize()) for key, row in APPLIES.items() if offered.get(key, True)),
        until=tuple((key, words) for key, words in UNTIL.items() if offered[key]),
        counts_turns=in_battle,
    )


def _quirk_editor(visit: Visit, unit: ClassicUnit) -> QuirkEditor:
    lines = []
    for quirk in unit.quirks:
        mount = {} if quirk.mount is None else {"mount": quirk.mount}
        removal = order("set_quirk", unit=unit.number, quirk=quirk.key, value=quirk.value, has=False, **mount)
        lines.append(Line(title_of(unit, quirk), row_of(quirk).text, removal))
    design = unit.design
    return QuirkEditor(
        unit=unit.number,
        name=unit.name,
        lines=tuple(lines),
        of_unit=_quirk_options(of_weapon=False),
        of_weapons=_quirk_options(of_weapon=True),
        weapons=tuple((mount, f"{gun.name}, {design.mounts[mount].location}") for mount, gun in design.weapons.items()),
        offers_rule=visit.battle is not None and not visit.table.rules.quirks,
    )


def _quirk_options(of_weapon: bool) -> Options:
    """By name. Of the keys that share one, the first is offered."""
    keys = {row.name: key for key, row in reversed(QUIRKS.items()) if row.of_weapon == of_weapon}
    return tuple((key, name) for name, key in sorted(keys.items()))
