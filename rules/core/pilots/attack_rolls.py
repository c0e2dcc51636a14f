"""What either player may spend on an attack roll once it has been seen."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.dice import Reading
from rules.core.log import Modifier, Roll
from rules.core.pilots.rerolls import Chance, ask, chances, on_trigger, question_about, reroll, token_chance, use
from rules.core.pilots.uses import EDGE, TOKENS, able_units, is_rested, uses_left
from rules.core.table import Table
from rules.core.unit import Unit

TOKEN_TO_HIT = Modifier("Edge token", -1)
PATIENT = "edge_patient"


def read_plainly(roll: Roll) -> Reading:
    return Reading(roll.margin)


@dataclass
class AttackRolls:
    """Those of one attack. Each is thrown again once at most, and takes one Edge token at most."""

    table: Table
    attacker: Unit
    target: Unit | None
    edge_ability: str = ""  # the one that could roll this attack again
    one_token_a_turn: bool = False
    _patience: Chance | None = None  # once it is paid for, it serves every roll

    @property
    def reads_total(self) -> bool:
        return bool(token_chance(self.table, self.attacker))

    def review(self, roll: Roll, read: Callable[[Roll], Reading] = read_plainly) -> Roll:
        """The roll that stands."""
        first = roll
        if read(roll).jams:
            roll = on_trigger(self.table, self.attacker, roll, "uac_jams_or_malfunctions")
        if roll is first and self._patience and read(roll).margin < 0:
            roll = self.table.dice.roll_again(roll, "a miss", self._patience.name)
        may_reroll, may_add = roll is first, True
        while picked := self._ask(roll, read(roll).margin, may_reroll, may_add):
            if picked.held == TOKENS:
                roll, may_add = self._add_one(roll, picked), False
            else:
                roll, may_reroll = reroll(self.table, roll, picked, _outcome(read(roll).margin)), False
            if picked.held.key == PATIENT:
                self._patience = picked
        return roll

    def beside_the_odds(self) -> str:
        """What an estimate of this attack makes of second chances. Empty if there are none."""
        table, target = self.table, self.target
        open_to_choice = chances(table, self.attacker, "lucky") + token_chance(table, self.attacker)
        notes = []
        if target:
            open_to_choice += chances(table, target, "float_like_a_butterfly") + token_chance(table, target)
            if target.pilot.edge_triggers and uses_left(table, target, EDGE):
                notes.append("The target’s Edge is counted.")
        if names := dict.fromkeys(chance.name for chance in open_to_choice):
            notes.append(f"Before any use of {' or '.join(names)}.")
        return " ".join(notes)

    def _ask(self, roll: Roll, margin: int, may_reroll: bool, may_add: bool) -> Chance | None:
        """The attacker's player is asked about a miss, and the target's about a hit."""
        asked = self.attacker if margin < 0 else self.target
        if asked is None:
            return None
        offered = []
        if may_add and margin == -1 and self._may_add_one():
            offered += token_chance(self.table, asked, "add 1 and hit")
        if may_reroll:
            offered += self._after_a_miss() if margin < 0 else chances(self.table, asked, "float_like_a_butterfly")
        return ask(self.table, asked, question_about(roll, _outcome(margin)), offered, roll.units) if offered else None

    def _may_add_one(self) -> bool:
        return not self.one_token_a_turn or is_rested(self.table, self.attacker, TOKENS.key, 1)

    def _after_a_miss(self) -> list[Chance]:
        table, attacker = self.table, self.attacker
        offered = chances(table, attacker, "lucky") + chances(table, attacker, self.edge_ability)
        for friend in able_units(table, attacker.force):
            if not (friend.hidden or friend.is_out):
                offered += chances(table, friend, "inspiring_commander")
        return offered

    def _add_one(self, roll: Roll, token: Chance) -> Roll:
        """It comes off the target number, so the dice stay what they were for whatever needs a natural roll."""
        use(self.table, token, "to turn a miss by 1 into a hit", roll.units)
        if self.one_token_a_turn:
            self.attacker.uses.last_turn[TOKENS.key] = self.table.battle.turn
        target = (roll.target or 0) + TOKEN_TO_HIT.value
        return self.table.dice.amend(roll, replace(roll, target=target, modifiers=(*roll.modifiers, TOKEN_TO_HIT)))


def _outcome(margin: int) -> str:
    return "a miss" if margin < 0 else "a hit"
