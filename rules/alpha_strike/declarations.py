"""What a player says about an attack. There is no map, so range, sight and facing all come from here."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.alpha_strike.design import GAME
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.alpha_strike.values import Bracket
from rules.core.errors import Refused
from rules.core.influences import Told
from rules.core.order import AttackOrder
from rules.core.table import Table

Inches = Annotated[float, Meta(ge=0, le=1000)]
TargetNumber = Annotated[int, Meta(ge=-20, le=40)]
OtherModifier = Annotated[int, Meta(ge=-20, le=20)]
Points = Annotated[int, Meta(ge=1, le=999)]
PhysicalKind = Literal["standard", "melee", "charge", "death-from-above", "anti-mech"]
PHYSICAL_KINDS: tuple[PhysicalKind, ...] = get_args(PhysicalKind)


class AlphaStrikeAttack(AttackOrder, kw_only=True):
    """`turn` and `attacks_made` say where the sender thought play stood, so two taps on two screens attack once."""

    game = GAME

    modifier: OtherModifier = 0
    target_number: TargetNumber | None = None  # final: nothing is added to it
    told: Told = ()
    turn: int | None = None
    attacks_made: int | None = None

    def carry_out(self, table: Table) -> None:
        attacker = table.as_declared.unit(self.unit, AlphaStrikeUnit)
        if self.turn not in (None, table.battle.turn):
            raise Refused(f"That attack was meant for turn {self.turn}, and play has moved on.")
        if self.attacks_made is not None and self.attacks_made < len(attacker.card.turn.attacks):
            raise Refused(f"{attacker.name} has just attacked from another screen, so it did not attack again.")
        super().carry_out(table)


class Declaration(AlphaStrikeAttack, kw_only=True):
    rear: bool = False
    woods: bool = False  # the target stands in them, or the line of sight crosses them
    visible: Literal["most", "part", "little"] = "most"  # over two thirds of the target, over one third, or less
    out_of_arc: bool = False
    target_mode: Mode | None = None  # for a target whose player has not recorded its move


class WeaponDeclaration(Declaration, kw_only=True):
    """For indirect fire, everything about sight and terrain is as the spotter sees it."""

    unit_fields = (*Declaration.unit_fields, "cover_unit")

    weapon: Annotated[str, Meta(max_length=40)] = ""  # a key from `weapons_of`; the first if left out
    range: Bracket | None = None
    inches: Inches | None = None  # decides the range when given
    overheat: Annotated[int, Meta(ge=0, le=9)] = 0
    woods_inches: Inches = 0
    adjacent: bool = False
    base_contact: bool = False
    behind_building: bool = False  # partial cover that a near miss strikes
    cover_unit: int | None = None  # the same, when the building or grounded DropShip has a card
    spotter: int | None = None
    spotter_attacks: bool = False  # later in the turn; an attack that it has made counts without being told
    spotting: bool = False  # the attacker will spot later in the turn; having spotted counts without being told
    network_range: Bracket | None = None  # of the nearest member of its C3 network that sees the target
    ecm: bool = False  # the target's side jams the network, or covers the target
    strafe: bool = False


class PhysicalDeclaration(Declaration, kw_only=True):
    fires_weapons = False

    kind: PhysicalKind = "standard"
    moved: Inches | None = None  # for a first-edition charge; its whole Move if left out


class Nearby(Struct, forbid_unknown_fields=True):
    """Where a unit stands from the point of impact. With no distance, it is nowhere near."""

    unit: int
    distance: Inches | None = None  # along the ground
    height: Annotated[float, Meta(ge=-1000, le=1000)] = 0


class AreaDeclaration(AlphaStrikeAttack, kw_only=True):
    target: int = 0  # a point on the ground is no unit
    damage: Points
    radius: Inches
    nearby: Annotated[list[Nearby], Meta(max_length=500)] = []
    range: Bracket = "medium"
    landed: bool = False  # where it came down is already settled, so there is no attack roll
