"""Sharing out a formation's bonus: on the formations page, above its cards, and on each member's sheet."""

from collections.abc import Sequence

from rules.core.formations.allotments import Allotment, FormationBonus, counted_with, formation_bonuses
from rules.core.formations.wording import name_of, share_in_words
from rules.core.pilots.abilities import Held, read_ability
from rules.core.pilots.uses import pool_left
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class Candidate(ViewModel):
    """A unit that could hold a share, or one that stands for all."""

    unit: int
    name: str
    held: str
    options: tuple[tuple[str, str], ...]  # each an ability and its name; none while the share is full


class ShareControls(ViewModel):
    """For the macro `share` of formations/parts.html."""

    slot: str
    words: str
    state: str  # who has it, or what is left of it
    toggles: str  # the ability, if there is only one; otherwise each candidate has a menu
    candidates: tuple[Candidate, ...]


class BonusPanel(Fragment):
    template = "formations/bonus.html"

    first_unit: int
    source: str
    summary: str
    unassigned: int
    obstacle: str
    shares: tuple[ShareControls, ...]
    is_open: bool


def bonus_panels_of(visit: Visit, units: Sequence[Unit], is_open: bool = False) -> dict[str, BonusPanel]:
    """By formation, for one force's units. There are none unless the battle is played with bonuses."""
    if visit.battle is None or not visit.table.rules.formation_bonuses:
        return {}
    bonuses = {bonus.formation.name: bonus for bonus in formation_bonuses(visit.game, units)}
    in_sight = [unit for unit in units if not unit.hidden]
    if len(in_sight) < len(units):
        bonuses |= _in_sight_first(bonuses, formation_bonuses(visit.game, in_sight))
    return {name: _panel(visit, bonus, is_open) for name, bonus in bonuses.items()}


def _in_sight_first(whole: dict[str, FormationBonus], in_sight: list[FormationBonus]) -> dict[str, FormationBonus]:
    """A formation that is partly hidden is shown as it stands for the members that have been seen."""
    for bonus in in_sight:
        if bonus.obstacle and not whole[bonus.formation.name].obstacle:
            bonus.obstacle = "Its hidden units have their bonus. The others have theirs once enough are revealed."
    return {bonus.formation.name: bonus for bonus in in_sight}


def bonus_panel_for(visit: Visit, unit: Unit) -> BonusPanel | None:
    """That of its own formation."""
    if visit.battle is None or not unit.bonuses.source:
        return None
    bonuses = formation_bonuses(visit.game, counted_with(unit, visit.table.fielded(unit.force)))
    return next((_panel(visit, bonus, is_open=False) for bonus in bonuses if bonus.formation.name == unit.group), None)


def _panel(visit: Visit, bonus: FormationBonus, is_open: bool) -> BonusPanel:
    first = bonus.formation.units[0]
    shares = tuple(share_controls_of(visit, allotment, visit.may_change(first)) for allotment in bonus.allotments)
    return BonusPanel(
        first_unit=first.number,
        source=bonus.source,
        summary="; ".join(share.state for share in shares if share.state),
        unassigned=sum(allotment.unassigned for allotment in bonus.allotments),
        obstacle=bonus.obstacle,
        shares=shares,
        is_open=is_open,
    )


def share_controls_of(visit: Visit, allotment: Allotment, may_change: bool) -> ShareControls:
    candidates = _candidates(allotment) if may_change and not allotment.is_automatic else ()
    options = {option for unit in allotment.eligible for option in allotment.options_for(unit)}
    return ShareControls(
        slot=allotment.slot,
        words=share_in_words(allotment.share, visit.game.key),
        state=_state(visit, allotment),
        toggles=options.pop() if len(options) == 1 else "",
        candidates=candidates,
    )


def _candidates(allotment: Allotment) -> tuple[Candidate, ...]:
    candidates = []
    for unit in allotment.eligible[:1] if allotment.is_for_all else allotment.eligible:
        held = allotment.holders.get(unit.number, "")
        options = allotment.options_for(unit) if held or len(allotment.holders) < allotment.limit else []
        name = "Every unit" if allotment.is_for_all else unit.name
        candidates.append(Candidate(unit.number, name, held, tuple((each, name_of(each)) for each in options)))
    return tuple(candidates)


def _state(visit: Visit, allotment: Allotment) -> str:
    if allotment.pool and allotment.eligible:
        pooled = Held(read_ability(allotment.abilities[0]).key, source=allotment.source, pool=allotment.pool)
        return f"{pooled.ability.name}, {pool_left(visit.table, allotment.eligible[0], pooled)} of {pooled.pool} left"
    holders: dict[str, list[str]] = {}
    for number, ability in allotment.holders.items():
        holders.setdefault(name_of(ability), []).append(visit.table.units[number].name)
    if allotment.is_for_all or (allotment.is_automatic and allotment.limit == len(allotment.holders)):
        return "".join(f"{ability} for all" for ability in holders)
    return "; ".join(f"{ability} for {', '.join(names)}" for ability, names in holders.items())
