from functools import partial
from math import ceil, trunc

from msgspec import structs

from rules.classic.cluster import ClusterRule, LocationRoll
from rules.classic.salvo import RANGE_MODIFIER, FireRule, Firing, Landing, Reach, Salvo
from rules.core.dice import Dice, Reading
from rules.core.log import Modifier, Roll
from rules.house import BIG_RED_DIE_ARTICLE

THROUGH_ARMOR = 2
FLAT_RANGE_MODIFIER = 2


class BigRedDie(ClusterRule):
    key = "big-red-die"
    name = "The Big Red Die"
    summary = (
        "Throw one red die with a white die for each damage group: a group lands if red plus white reaches the "
        "target number, and the same dice are thrown again for locations."
    )
    credit = BIG_RED_DIE_ARTICLE
    notes = (
        "Each shot of an Ultra or rotary cannon is a white die. The red die and the first white one can jam it.",
        "Streak launchers and weapons that make no cluster roll are rolled as usual.",
    )
    rulings = {
        "weapon_grouping": "Each linked weapon is one white die.",
        "glancing_blow": "Glancing Blow skips cluster weapons, and applies to all others.",
        "direct_blow": "Direct Blow skips cluster weapons, and applies to all others.",
        "cluster_range_penalty": "A cluster modifier of 1 converts to nothing, so the penalties have no effect.",
        "extreme_range": "The −2 on the cluster roll becomes +1 to hit.",
        "floating_criticals": "A group that lands on a 2 floats once, with the red die, and not a second time.",
    }

    rolls_to_hit_first = False
    lead_name = "red die"
    rows = range(0)

    def prepare(self, salvo: Salvo) -> Salvo:
        """Every 2 points of a cluster modifier become 1 point to hit, the other way round."""
        converted = [Modifier(reason, -trunc(value / 2)) for reason, value in salvo.cluster_modifiers]
        working = (*salvo.modifiers, *(modifier for modifier in converted if modifier.value))
        return salvo.but(modifiers=working, cluster_modifiers=()) if salvo.scatters else salvo

    def parts(self, salvo: Salvo) -> list[Salvo]:
        if not salvo.scatters:
            return [salvo]
        return [salvo.but(size=1, damage=points, group=0) for points in salvo.groups(salvo.size)]

    def scatter(self, dice: Dice, salvo: Salvo, lead: int | None) -> Landing:
        groups = salvo.groups(salvo.size) or (0,)
        colors = _colors(salvo, groups)[0 if lead is None else 1 :]
        purpose = f"{salvo.name} to hit"
        roll = dice.roll(
            "to_hit",
            purpose,
            len(colors),
            target=salvo.target_number,
            modifiers=salvo.modifiers,
            each=True,
            colors=colors,
            about=dice.parties,
        )
        if dice.reviewer:
            roll = dice.reviewer.review(roll, partial(_read, salvo, lead))
        red, whites, target = lead or roll.faces[0], roll.faces[-len(groups) :], roll.target or 0
        landed = [index for index, white in enumerate(whites) if red + white >= target]
        roll.picked = tuple([index + len(colors) - len(groups) for index in landed])
        roll.effect = f"{len(landed)} of {len(groups)} land"
        points = tuple([groups[index] for index in landed])
        hits = min(ceil(sum(points) / salvo.damage), salvo.size) if salvo.group and salvo.damage else len(points)
        return Landing(hits, points, red + whites[0] <= salvo.jams_on, salvo.critical_modifier)

    def throw_locations(self, dice: Dice, salvo: Salvo, groups: tuple[int, ...], floats: bool) -> list[LocationRoll]:
        if not salvo.scatters:
            return []
        totals = _throw_with_red(dice, f"{salvo.name} hit locations", _colors(salvo, groups))
        locations = [LocationRoll(total) for total in totals]
        if floats and (floating := [index for index, total in enumerate(totals) if total == THROUGH_ARMOR]):
            colors = _colors(salvo, tuple([groups[index] for index in floating]))
            again = _throw_with_red(dice, f"{salvo.name} through-armour locations", colors)
            for index, total in zip(floating, again, strict=True):
                locations[index] = LocationRoll(total, floated=True)
        return locations


def _read(salvo: Salvo, lead: int | None, roll: Roll) -> Reading:
    """A handful has missed if its best white die has."""
    red, *whites = roll.faces if lead is None else (lead, *roll.faces)
    return Reading(red + max(whites) - (roll.target or 0), jams=red + whites[0] <= salvo.jams_on)


def _colors(salvo: Salvo, groups: tuple[int, ...]) -> tuple[str, ...]:
    """A remainder that is smaller than a full group is a die of a third colour."""
    return ("red", *["spare" if points < salvo.group else "white" for points in groups])


def _throw_with_red(dice: Dice, purpose: str, colors: tuple[str, ...]) -> list[int]:
    roll = dice.roll("location", purpose, len(colors), each=True, colors=colors, about=dice.parties)
    red, *whites = roll.faces
    totals = [red + white for white in whites]
    roll.effect = ", ".join(map(str, totals))
    return totals


class FlatLrmRange(FireRule):
    key = "flat_lrm_range"
    name = "Flat LRM range"
    summary = "LRMs are +2 to hit at short, medium and long range alike, and have no minimum range."
    credit = BIG_RED_DIE_ARTICLE
    option_of = BigRedDie
    rulings = {"extreme_range": "LRMs are still +6 to hit at extreme range."}

    def reach(self, reach: Reach, firing: Firing) -> Reach:
        if firing.family != "lrm":
            return reach
        usual = len(RANGE_MODIFIER)
        return structs.replace(reach, minimum=0, modifiers=(FLAT_RANGE_MODIFIER,) * usual + reach.modifiers[usual:])
