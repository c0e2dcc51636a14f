"""Who holds each share of a force's bonuses, as the battle and its player's picks stand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.formations.groups import Formation, formations_of, member_for
from rules.core.formations.requirements import trait_named
from rules.core.formations.shares import Share, shares_of
from rules.core.formations.tactics import TACTICS, command_abilities_of
from rules.core.formations.types import FEWEST
from rules.core.game import Game
from rules.core.pilots.abilities import ABILITIES, read_ability
from rules.core.table import Force
from rules.core.unit import Unit

NEVER_COPIED = ("tactical_genius",)


@dataclass
class Allotment:
    """One share, among the units of one formation or force."""

    game: Game
    slot: str  # what `Unit.awards` keeps its picks under
    source: str
    share: Share
    abilities: Sequence[str]
    eligible: list[Unit]
    limit: int
    pool: int = 0
    holders: dict[int, str] = field(default_factory=dict)  # each one's ability, by unit

    @property
    def is_for_all(self) -> bool:
        """One pick gives it to every unit."""
        return self.share.holders == "all" and self.share.same

    @property
    def is_automatic(self) -> bool:
        return self.share.holders == "all" and len(self.abilities) == 1 and not self.share.chosen

    @property
    def unassigned(self) -> int:
        return 0 if self.share.chosen or not self.abilities else min(self.limit, len(self.eligible)) - len(self.holders)

    def options_for(self, unit: Unit) -> list[str]:
        """Each ability that it could have, with every choice that the ability leaves."""
        member, options = member_for(self.game, unit), []
        for text in self.abilities:
            held = read_ability(text)
            if held.key in self.share.suits and not trait_named(self.share.suits[held.key], self.game.key).fits(member):
                continue
            play = held.ability.play_in(self.game.key)
            if held.key in TACTICS or held.value or (play and not play.choice):
                options.append(text)
            elif play:
                choices = member.weapons if play.choice == "weapon" else play.choice
                options += [f"{held.key} {choice}" for choice in choices]
        return options

    def fill(self) -> None:
        """A pick that cannot stand, or that is past the limit, is passed over."""
        picks = {}
        for unit in self.eligible:
            pick = self.abilities[0] if self.is_automatic else unit.awards.get(self.slot)
            if pick and pick in self.options_for(unit):
                picks[unit.number] = pick
        first = next(iter(picks.values()), "")
        if first and self.is_for_all:
            picks = {unit.number: first for unit in self.eligible}
        standing = [(number, pick) for number, pick in picks.items() if pick == first or not self.share.same]
        self.holders = dict(standing[: self.limit])


@dataclass
class FormationBonus:
    formation: Formation
    source: str
    obstacle: str = ""  # why it has none
    has_lapsed: bool = False
    allotments: list[Allotment] = field(default_factory=list)


def _allot(game: Game, key: str, source: str, shares: Sequence[Share], units: Sequence[Unit]) -> list[Allotment]:
    allotments: list[Allotment] = []
    for place, share in enumerate(shares):
        counted = [unit for unit in units if not (share.each_turn and unit.is_out)]
        eligible = [unit for unit in counted if share.only.counts(member_for(game, unit), game.key)]
        abilities = _every_ability(game) if share.any_ability else list(share.abilities)
        if share.among is not None:
            eligible = [unit for unit in eligible if unit.number in allotments[share.among].holders]
        if share.apart_from is not None:
            taken = allotments[share.apart_from].holders
            eligible = [unit for unit in eligible if unit.number not in taken]
            abilities = [ability for ability in abilities if ability not in taken.values()]
        limit, pool = share.limit(len(counted), game.key), share.pool + share.pool_per_unit * len(units)
        allotment = Allotment(game, f"{key}/{place}", source, share, abilities, eligible, limit, pool)
        allotment.eligible = [unit for unit in eligible if share.copies or allotment.options_for(unit)]
        allotment.fill()
        allotments.append(allotment)
    return allotments


def _every_ability(game: Game) -> list[str]:
    """Those that are bought with points, at one use for any that is bought by the use."""
    bought = {key: ability for key, ability in ABILITIES.items() if ability.play_in(game.key) and not ability.tokens}
    return [f"{key} 1" if ability.by_the_use else key for key, ability in bought.items()]


def formation_bonuses(game: Game, units: Sequence[Unit]) -> list[FormationBonus]:
    """For one force's units in a battle, wrecks among them. A formation is judged as it took the field."""
    typed = [formation for formation in formations_of(units) if formation.type]
    kinds = Counter(formation.kind for formation in typed)
    bonuses = []
    for formation in typed:
        bonus = FormationBonus(formation, formation.kind if kinds[formation.kind] == 1 else formation.title)
        if formation.shortfalls(game):
            bonus.obstacle = "It has no bonus until it qualifies."
        elif not has_enough(formation):
            bonus.obstacle, bonus.has_lapsed = f"Its bonus has lapsed: it has fewer than {FEWEST} units left.", True
        else:
            bonus.allotments = _allot(
                game, formation.key, bonus.source, shares_of(formation.key, game.key), formation.units
            )
        bonuses.append(bonus)
    for bonus in bonuses:
        for allotment in bonus.allotments:
            if allotment.share.copies:
                _copy(allotment, bonuses)
    return bonuses


def has_enough(formation: Formation) -> bool:
    return sum(not unit.is_out for unit in formation.units) >= FEWEST


def _copy(support: Allotment, bonuses: Sequence[FormationBonus]) -> None:
    """The formation that it supports is one that has all of its picks. Until it has any, that could be any."""
    offers = [offer for bonus in bonuses if (offer := _copyable(bonus))]
    picked = {read_ability(pick).key for unit in support.eligible if (pick := unit.awards.get(support.slot))}
    fitting = [offer for offer in offers if picked <= {ability for held in offer.values() for ability in held}]
    supported = fitting or offers
    support.abilities = sorted({ability for offer in supported for held in offer.values() for ability in held})
    most_there = max(map(len, supported), default=0)
    support.limit = most_there // 2 if support.game.key == "classic" else min(support.limit, most_there)
    support.fill()


def _copyable(bonus: FormationBonus) -> dict[int, list[str]]:
    """By holder, the keys of what it has. A shared pool is not copied."""
    held: dict[int, list[str]] = {}
    for allotment in bonus.allotments:
        for number, text in allotment.holders.items():
            key = read_ability(text).key
            if key in ABILITIES and key not in NEVER_COPIED and not (allotment.pool or allotment.share.copies):
                held.setdefault(number, []).append(key)
    return held


def command_allotments(game: Game, force: Force, units: Sequence[Unit]) -> list[Allotment]:
    allotments = []
    for tactic in command_abilities_of(force):
        if tactic.by_formation:
            for formation in formations_of(units):
                if len(formation.units) >= FEWEST:
                    allotments += _allot(game, tactic.key, tactic.name, tactic.shares, formation.units)
        else:
            allotments += _allot(game, tactic.key, tactic.name, tactic.shares, units)
    return allotments


def all_allotments(game: Game, force: Force, units: Sequence[Unit], with_formations: bool) -> list[Allotment]:
    bonuses = formation_bonuses(game, units) if with_formations else []
    return [*(each for bonus in bonuses for each in bonus.allotments), *command_allotments(game, force, units)]


def counted_with(unit: Unit, units: Sequence[Unit]) -> list[Unit]:
    """A hidden unit counts for no comrade that the enemy can see, so that no bonus tells of it."""
    return [other for other in units if other.force == unit.force and (unit.hidden or not other.hidden)]
