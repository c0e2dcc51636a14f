"""The four worked examples of “Rules Deep Dive: Critical Hits”, each with the dice that the article throws."""

from typing import NamedTuple

from rules.asl.aftermath import next_shots
from rules.asl.shot import fire, shots_in
from rules.asl.situation import Situation
from rules.core.dice import ScriptedDice
from rules.core.log import Entry


class Example(NamedTuple):
    name: str
    note: str
    situation: Situation
    faces: list[dict[str, list[int]]]  # for each shot

    def played(self) -> list[list[Entry]]:
        """The log of each shot. After the first, the gun fires again."""
        logs: list[list[Entry]] = []
        situation = self.situation
        for faces in self.faces:
            if logs:
                situation = next_shots(situation, shots_in(logs[-1])[0].after)[0].situation
            dice = ScriptedDice(faces)
            fire(dice, situation)
            logs.append(dice.log)
        return logs


EXAMPLES = {
    1: Example(
        "StuG at a stone house",
        "The article counts point blank as −1, which is its value at two hexes, so that is the range here. "
        "At one hex it is −2, and these dice give the same result.",
        Situation(barrel="short", mount="no-turret", range=2, cases=("I", "K"), tem=3),
        [{"to_hit": [1, 1], "confirm": [4], "effect": [3, 4]}],
    ),
    2: Example(
        "Cruiser tank spins round",
        "The article calls the building stone but counts the +2 of wood; with +3 this second shot would miss. "
        "It gives no roll for effect, so this one is an average 7.",
        Situation(
            caliber=40,
            barrel="long",
            rate_of_fire=2,
            range=3,
            first_fire=True,
            cases=("I", "K"),
            hexspines=3,
            hull_turned=True,
            tem=2,
        ),
        [{"to_hit": [1, 1], "confirm": [5]}, {"to_hit": [1, 2], "effect": [3, 4]}],
    ),
    3: Example(
        "Comet at running men",
        "The long barrel raises the Modified TH# to 7, so any Final DR of 3 or less is critical: an Original 2 to 5.",
        Situation(caliber=77, barrel="long", range=13, targets=2, first_fire=True, cases=("J3", "J4")),
        [{"to_hit": [3, 2], "effect": [3, 4], "selection": [5, 2]}],
    ),
    4: Example(
        "Light tank after moving",
        "Only an Original 2 can hit. On the Vehicle or Area target type the critical hit would then need a dr of 1; "
        "on the Infantry target type 1 to 4 will do.",
        Situation(caliber=37, mount="slow-turret", range=3, cases=("C", "I"), tem=1),
        [{"to_hit": [1, 1], "confirm": [4], "effect": [3, 4]}],
    ),
}
