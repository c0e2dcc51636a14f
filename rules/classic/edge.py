"""The Edge abilities that are offered as a hit lands."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.classic.hits import Hit, place_name
from rules.classic.unit import ClassicUnit
from rules.core.pilots.rerolls import Chance, ask, chances, use
from rules.core.pilots.uses import able_units, usable
from rules.core.table import Table

ASSASSIN, PROTECTOR = "edge_assassin", "edge_protector"
ONTO_A_TORSO = {5: 6, 9: 8}  # the hit location rolls that 1 more or less turns from a limb to a side torso


def from_behind(table: Table, target: ClassicUnit, hit: Hit) -> Hit:
    """The hit, once an Assassin has been offered more damage or a better location."""
    attacker = table.attacker
    if hit.side != "rear" or attacker is None or target.is_infantry or not usable(table, attacker, ASSASSIN):
        return hit
    spot = hit.spot or target.locate(table, hit.side, hit.chart)
    hit = replace(hit, spot=spot)
    outcomes = {"do 1 more damage": replace(hit, points=hit.points + 1)}
    if hit.chart == "normal" and spot.roll in ONTO_A_TORSO and "CT" in target.locations:
        torso = target.locate(table, hit.side, total=ONTO_A_TORSO[spot.roll])
        moved = replace(hit, spot=torso._replace(through_armor=spot.through_armor))
        outcomes[f"hit the {place_name(torso.location, rear=True)}"] = moved
    offered = [chance for deed in outcomes for chance in chances(table, attacker, ASSASSIN, deed)]
    question = f"{hit.points} damage to the {place_name(spot.location)}, from behind"
    picked = ask(table, attacker, question, offered, table.dice.parties)
    if picked is None:
        return hit
    use(table, picked, f"to {picked.deed}", table.dice.parties)
    return outcomes[picked.deed]


def protectors_of(table: Table, target: ClassicUnit) -> tuple[int, ...]:
    """The heavier units of its force that could shield it, if they are near enough."""
    return tuple(
        friend.number
        for friend in able_units(table, target.force)
        if isinstance(friend, ClassicUnit)
        and usable(table, friend, PROTECTOR)
        and friend.design.tons > target.design.tons
        and not (friend.hidden or friend.why_cannot_act())
    )


def is_shielded(table: Table, target: ClassicUnit, protectors: Sequence[int], weapon: str, damage: int) -> bool:
    """Only their players know whether they are within 1 hex."""
    for number in protectors:
        friend = table.unit(number, ClassicUnit)
        offered = [Chance(friend, held, "stop it") for held in usable(table, friend, PROTECTOR)]
        question = f"{weapon} hits {target.name} for {damage}. {friend.name} can shield it from within 1 hex"
        if picked := ask(table, friend, question, offered, table.dice.parties):
            use(table, picked, f"to shield {target.name} from {damage} damage", table.dice.parties)
            return True
    return False
