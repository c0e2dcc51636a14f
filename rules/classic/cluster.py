"""The to-hit roll and the cluster roll: how much of a salvo lands.

Nothing here touches a unit. Each step is a small function of dice and a `Salvo`, so odds can run it over every fall.
"""

from functools import cached_property, partial
from typing import ClassVar, NamedTuple

from rules.classic.design import GAME
from rules.classic.salvo import LOW_PROFILE_MARGIN, FireRule, Landing, Salvo
from rules.core.dice import Dice, Reading
from rules.core.log import Modifier, Roll, total_of
from rules.core.ruleset import STANDARD, Rule, Ruleset

# Total Warfare, Cluster Hits Table: by size, the hits on a roll of
# fmt: off
CLUSTER_HITS = {
    #     2   3   4   5   6   7   8   9  10  11  12
     2: ( 1,  1,  1,  1,  1,  1,  2,  2,  2,  2,  2),
     3: ( 1,  1,  1,  2,  2,  2,  2,  2,  3,  3,  3),
     4: ( 1,  2,  2,  2,  2,  3,  3,  3,  3,  4,  4),
     5: ( 1,  2,  2,  3,  3,  3,  3,  4,  4,  5,  5),
     6: ( 2,  2,  3,  3,  4,  4,  4,  5,  5,  6,  6),
     7: ( 2,  2,  3,  4,  4,  4,  4,  6,  6,  7,  7),
     8: ( 2,  3,  3,  4,  4,  5,  5,  6,  7,  8,  8),
     9: ( 3,  3,  4,  5,  5,  5,  5,  7,  7,  9,  9),
    10: ( 3,  3,  4,  6,  6,  6,  6,  8,  8, 10, 10),
    11: ( 4,  4,  5,  7,  7,  7,  7,  9,  9, 11, 11),
    12: ( 4,  4,  5,  8,  8,  8,  8, 10, 10, 12, 12),
    13: ( 4,  4,  5,  8,  8,  8,  8, 11, 11, 13, 13),
    14: ( 5,  5,  6,  9,  9,  9,  9, 11, 11, 14, 14),
    15: ( 5,  5,  6,  9,  9,  9,  9, 12, 12, 15, 15),
    16: ( 5,  5,  7, 10, 10, 10, 10, 13, 13, 16, 16),
    17: ( 5,  5,  7, 10, 10, 10, 10, 14, 14, 17, 17),
    18: ( 6,  6,  8, 11, 11, 11, 11, 14, 14, 18, 18),
    19: ( 6,  6,  8, 11, 11, 11, 11, 15, 15, 19, 19),
    20: ( 6,  6,  9, 12, 12, 12, 12, 16, 16, 20, 20),
    21: ( 7,  7,  9, 13, 13, 13, 13, 17, 17, 21, 21),
    22: ( 7,  7,  9, 14, 14, 14, 14, 18, 18, 22, 22),
    23: ( 7,  7, 10, 15, 15, 15, 15, 19, 19, 23, 23),
    24: ( 8,  8, 10, 16, 16, 16, 16, 20, 20, 24, 24),
    25: ( 8,  8, 10, 16, 16, 16, 16, 21, 21, 25, 25),
    26: ( 9,  9, 11, 17, 17, 17, 17, 21, 21, 26, 26),
    27: ( 9,  9, 11, 17, 17, 17, 17, 22, 22, 27, 27),
    28: ( 9,  9, 11, 17, 17, 17, 17, 23, 23, 28, 28),
    29: (10, 10, 12, 18, 18, 18, 18, 23, 23, 29, 29),
    30: (10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30),
    40: (12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40),
}
# fmt: on
ROWS = range(2, 13)
STREAK_ROW = 11  # where an anti-missile system's modifier starts from


class LocationRoll(NamedTuple):
    """A 2d6 hit location that a rule has thrown in its own way."""

    total: int
    floated: bool = False  # thrown again after a 2, so the critical check goes with it


class ClusterRule(Rule):
    """Total Warfare's way. A house rule overrides the step that it changes.

    `lead` is the first die of a to-hit roll, when that has been thrown already.
    """

    game = GAME
    topic = "Cluster hits"
    slot = "cluster"
    key = STANDARD
    name = "Standard cluster table"
    summary = "Roll to hit, then roll 2d6 on the Cluster Hits Table for how many missiles or pellets land."
    credit = "Total Warfare"

    rolls_to_hit_first: ClassVar[bool] = True  # a cluster weapon hits or misses before anything says how much lands
    one_handful: ClassVar[bool] = False  # at the table, any cluster dice are thrown along with those to hit
    dice_colors: ClassVar[tuple[str, ...]] = ()  # of a to-hit roll, when the two dice must be told apart
    lead_name: ClassVar[str] = "first die"
    rows: ClassVar[range] = ROWS  # of the table that `hits` reads; empty if the rule has no table
    row_name: ClassVar[str] = "Roll"
    usual_row: ClassVar[int | None] = None  # picked out on the printed table

    def prepare(self, salvo: Salvo) -> Salvo:
        """The salvo as this rule fires it. This comes before any die, so the attack form can show it."""
        return salvo

    def open_volley(self, dice: Dice) -> int | None:
        """The lead die that every weapon of a volley shares, if they share one."""
        return None

    def parts(self, salvo: Salvo) -> list[Salvo]:
        """Smaller salvos that, with one lead die between them, land just as this one does.

        Odds count the parts one at a time, where the whole would be too many dice to count.
        """
        return [salvo]

    def land(self, dice: Dice, salvo: Salvo, lead: int | None = None) -> Landing:
        if salvo.scatters:
            return self.scatter(dice, salvo, lead)
        return self.hit_or_miss(dice, salvo, lead)

    def scatter(self, dice: Dice, salvo: Salvo, lead: int | None) -> Landing:
        """Fire a cluster weapon. A rule that does away with the plain to-hit roll overrides this."""
        return self.hit_or_miss(dice, salvo, lead)

    def hit_or_miss(self, dice: Dice, salvo: Salvo, lead: int | None) -> Landing:
        roll = self.roll_to_hit(dice, salvo, lead)
        natural, margin = roll.total + (lead or 0), roll.margin
        if margin < 0:
            roll.effect = "no lock" if salvo.streak else "miss"
            return salvo.landing(0, natural)
        roll.effect = "hit"
        for switch in self._switches:
            salvo = switch.on_hit(salvo, margin, roll)
        if salvo.low_profile and margin <= LOW_PROFILE_MARGIN:
            roll.effect = f"glances off ({salvo.low_profile})"
            salvo = salvo.glancing(salvo.low_profile)
        return salvo.on_target(self.count_hits(dice, salvo, lead or (roll.faces[0] if roll.each else None)), natural)

    def count_hits(self, dice: Dice, salvo: Salvo, lead: int | None) -> int:
        """How many land, of a salvo that has hit."""
        if salvo.scatters:
            return sum([self._read_column(dice, salvo, column, lead) for column in self.columns(salvo.size)])
        return self._streak_hits(salvo) if salvo.streak else salvo.size

    def roll_to_hit(self, dice: Dice, salvo: Salvo, lead: int | None) -> Roll:
        """The roll that stands, once any pilot has had a second chance at it."""
        roll = self._throw_to_hit(dice, salvo, lead)
        return dice.reviewer.review(roll, partial(_read, salvo, lead)) if dice.reviewer else roll

    def _throw_to_hit(self, dice: Dice, salvo: Salvo, lead: int | None) -> Roll:
        purpose, colors = f"{salvo.name} to hit", self.dice_colors
        if lead is None:
            each = bool(colors) and salvo.scatters
            return dice.roll(
                "to_hit",
                purpose,
                target=salvo.target_number,
                modifiers=salvo.modifiers,
                each=each,
                verdict=not each and not self._reads_total(dice, salvo),
                colors=colors,
                about=dice.parties,
                aptitude=salvo.aptitude,
            )
        working = (*salvo.modifiers, Modifier(self.lead_name, -lead))
        return dice.roll(
            "to_hit",
            purpose,
            1,
            target=salvo.target_number - lead,
            modifiers=working,
            colors=colors[1:],
            about=dice.parties,
        )

    def _reads_total(self, dice: Dice, salvo: Salvo) -> bool:
        """Whether more comes of a to-hit roll than a hit or a miss."""
        if salvo.jams_on or salvo.misfeeds_on or salvo.low_profile or (salvo.scatters and not self.rolls_to_hit_first):
            return True
        if dice.reviewer and dice.reviewer.reads_total:
            return True
        return any(switch.reads_margin for switch in self._switches)

    def roll_cluster(self, dice: Dice, salvo: Salvo, lead: int | None) -> tuple[int, Roll | None]:
        """The cluster roll before modifiers, and the throw that gave it."""
        roll = dice.roll("cluster", f"{salvo.name} cluster hits", modifiers=salvo.cluster_modifiers, about=dice.parties)
        return roll.total, roll

    def columns(self, size: int) -> list[int]:
        """A size that the table lacks is read from the largest column below it, and again for the rest."""
        if size in CLUSTER_HITS or size == 1:
            return [size]
        column = max(column for column in CLUSTER_HITS if column < size)
        return [column, *self.columns(size - column)]

    def hits(self, size: int, row: int) -> int:
        """One cell of this rule's table."""
        return standard_hits(size, row)

    def throw_locations(self, dice: Dice, salvo: Salvo, groups: tuple[int, ...], floats: bool) -> list[LocationRoll]:
        """Every group's location at once, or none if each is rolled in the usual way as it lands."""
        return []

    def _read_column(self, dice: Dice, salvo: Salvo, column: int, lead: int | None) -> int:
        if column == 1:
            return 1
        total, roll = self.roll_cluster(dice, salvo, lead)
        falls_off = salvo.can_fall_off_table and total + total_of(salvo.cluster_modifiers) < ROWS[0]
        hits = 0 if falls_off else self.hits(column, _row(total, salvo))
        if roll:
            roll.effect = f"{hits} of {column} hit"
        return hits

    def _streak_hits(self, salvo: Salvo) -> int:
        row = _row(STREAK_ROW, salvo)
        return sum([standard_hits(column, row) for column in ClusterRule.columns(self, salvo.size)])

    @cached_property
    def _switches(self) -> list[FireRule]:
        return FireRule.chosen(self.rules)


def standard_hits(size: int, row: int) -> int:
    return 1 if size == 1 else CLUSTER_HITS[size][row - ROWS.start]


def cluster_rule(rules: Ruleset) -> ClusterRule:
    return ClusterRule.chosen(rules)[0]


def _read(salvo: Salvo, lead: int | None, roll: Roll) -> Reading:
    return Reading(roll.margin, jams=roll.total + (lead or 0) <= salvo.jams_on)


def _row(total: int, salvo: Salvo) -> int:
    return min(max(total + total_of(salvo.cluster_modifiers), ROWS[0]), ROWS[-1])
