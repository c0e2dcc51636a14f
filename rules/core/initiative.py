"""Each side rolls two dice, and the sides act from the lowest total to the highest."""

from collections import defaultdict

from rules.core.conduct import in_the_open, lying_low
from rules.core.formations.command import BonusesDenied, is_deniable, is_outguessed, overrun, ranks_before_rolling
from rules.core.influences import Bearing, Influence, bearing
from rules.core.log import Advice, Modifier, Names, NoUnitEvent, Roll, total_of
from rules.core.pilots.initiative import second_try
from rules.core.seats import has_real_dice
from rules.core.table import Table
from rules.core.teams import Side, name_of, sides_among
from rules.core.wording import listed


class InitiativeWon(NoUnitEvent, tag="InitiativeWon"):
    winner: str
    loser: str
    winners: int = 1  # how many forces each name stands for
    losers: int = 1

    def sentence(self, names: Names) -> str:
        wins, acts = "wins" if self.winners == 1 else "win", "acts" if self.losers == 1 else "act"
        return f"{self.winner} {wins} the initiative; {self.loser} {acts} first"


def roll_initiative(table: Table) -> None:
    sides = _sides_that_roll(table)
    if len(sides) > 1:
        for side in sides:
            for reminder in on_initiative(table, side).reminders:
                table.log(Advice(f"{name_of(table, side)}. {reminder}", about=()))
            _tell_of_denial(table, side)
        ranks = [_lowest_first(table, rank) for rank in ranks_before_rolling(table, sides)]
        order = [side for rank in ranks for side in rank]
        table.battle.initiative = [force for side in order for force in side]
        loser, winner = order[0], order[-1]
        table.log(InitiativeWon(name_of(table, winner), name_of(table, loser), len(winner), len(loser)))
        _pass_the_initiative_die(table, winner, loser)
        overrun(table, winner, _margin(ranks[-1]))


def _sides_that_roll(table: Table) -> list[Side]:
    """A third side that lies wholly in ambush does not, since everyone reads the rolls."""
    known = {unit.force for unit in in_the_open(table) if not unit.is_destroyed}
    sides = sides_among(table, sorted(known | {place.force for place in lying_low(table)}))
    if len(sides) > 1:
        return sides
    return sides_among(table, sorted({unit.force for unit in table.fielded() if not unit.is_destroyed}))


def _initiative_die(table: Table, side: Side) -> int:
    highest = table.edition.order_of_play.highest_initiative_die if table.rules.initiative_die else 0
    return min(highest, max(table.battle.initiative_dice.get(force, 0) for force in side))


def _pass_the_initiative_die(table: Table, winner: Side, loser: Side) -> None:
    if table.rules.initiative_die and table.edition.order_of_play.highest_initiative_die:
        kept = {force: bonus for force, bonus in table.battle.initiative_dice.items() if force not in winner}
        table.battle.initiative_dice = kept | dict.fromkeys(loser, _initiative_die(table, loser) + 1)


def on_initiative(table: Table, side: Side) -> Bearing:
    """What bears on a side's roll."""
    influences = _influences_on(table, side)
    if is_outguessed(table, side):
        influences = [each for each in influences if not is_deniable(each)]
    return bearing(influences, "initiative")


def _influences_on(table: Table, side: Side) -> list[Influence]:
    """A unit that is hidden gives nothing, since everyone reads the working."""
    influences = [each for force in side for each in table.influences_on_force(force)]
    for unit in table.fielded():
        if unit.force in side and unit.can_command and not unit.hidden:
            influences += unit.influences
    return influences


def _tell_of_denial(table: Table, side: Side) -> None:
    if is_outguessed(table, side):
        denied = dict.fromkeys(each.name for each in _influences_on(table, side) if is_deniable(each))
        if denied:
            table.log(BonusesDenied(name_of(table, side), listed(list(denied))))


def _lowest_first(table: Table, sides: list[Side]) -> dict[Side, list[int]]:
    """With the totals that each has rolled. Sides that tie roll again among themselves."""
    if len(sides) == 1:
        return {sides[0]: []}
    rolls = {side: _roll_for(table, side) for side in sides}
    for side in sorted(sides, key=lambda side: _total(rolls[side])):
        best = max(_total(roll) for other, roll in rolls.items() if other != side)
        if _total(rolls[side]) < best:
            rolls[side] = second_try(table, side, rolls[side], _total(rolls[side]), best)
    by_total = defaultdict(list)
    for side, roll in rolls.items():
        if roll.modifiers:
            roll.effect = f"{_total(roll)} in all"
        by_total[_total(roll)].append(side)
    return {
        side: [total, *later]
        for total in sorted(by_total)
        for side, later in _lowest_first(table, by_total[total]).items()
    }


def _margin(totals: dict[Side, list[int]]) -> int:
    """Of the roll that parted the winner from the runner-up. A win without a roll counts as one by 1."""
    if len(totals) == 1:
        return 1
    *_, runner_up, winner = totals.values()
    return next(ours - theirs for ours, theirs in zip(winner, runner_up, strict=False) if ours != theirs)


def _roll_for(table: Table, side: Side) -> Roll:
    """A team's dice are real if any of its players' are."""
    offered = [*on_initiative(table, side).modifiers, *table.game.initiative_modifiers(table, side)]
    modifiers = table.edition.order_of_play.initiative_modifiers(offered)
    if bonus := _initiative_die(table, side):
        modifiers.append(Modifier("Initiative Die", bonus))
    table.dice.force = next((force for force in side if has_real_dice(table.forces[force])), side[0])
    roll = table.dice.roll("initiative", f"initiative for {name_of(table, side)}", about=(), modifiers=modifiers)
    table.dice.force = None
    return roll


def _total(roll: Roll) -> int:
    return roll.total + total_of(roll.modifiers)
