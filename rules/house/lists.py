"""The house rules, with their orders and events, for `rules.registry`."""

from rules.core.log import Event
from rules.core.order import Order
from rules.core.ruleset import Rule
from rules.house.alpha_strike_options import (
    ForcedWithdrawal,
    MultipleAttackRolls,
    PlayCommandersEdition,
    PlayFirstEdition,
    VariableDamage,
)
from rules.house.beginner import BeginnersMode
from rules.house.big_red_die import BigRedDie, FlatLrmRange
from rules.house.classic_editions import InitiativeDie, PlayCore2026, PlayTotalWarfare
from rules.house.cluster_range_penalty import ClusterHitPenalties
from rules.house.d20_criticals import DiePerSlot, ScaledThresholds
from rules.house.direct_blow import DirectBlow
from rules.house.extreme_range import ExtremeRange
from rules.house.fairer import FairerTable
from rules.house.fixed import ClusterRollTaken, NoClusterRoll
from rules.house.floating_criticals import FloatingCriticals
from rules.house.formation_bonuses import FormationBonuses
from rules.house.glancing_blow import GlancingBlow
from rules.house.margin import MarginOfSuccess
from rules.house.orders import (
    CriticalModifierSet,
    PhasesSwitched,
    RulesChanged,
    SetCriticalModifier,
    SetPhases,
    SetRules,
)
from rules.house.pilot_die import PilotDie, SharedPilotDie
from rules.house.quirks import DesignQuirks
from rules.house.weapon_grouping import WeaponGrouping

ORDERS: list[type[Order]] = [SetCriticalModifier, SetPhases, SetRules]

EVENTS: list[type[Event]] = [ClusterRollTaken, CriticalModifierSet, PhasesSwitched, RulesChanged]

RULES: list[type[Rule]] = [
    BeginnersMode,
    BigRedDie,
    ClusterHitPenalties,
    DesignQuirks,
    DiePerSlot,
    DirectBlow,
    ExtremeRange,
    FairerTable,
    FlatLrmRange,
    FloatingCriticals,
    ForcedWithdrawal,
    FormationBonuses,
    GlancingBlow,
    MarginOfSuccess,
    MultipleAttackRolls,
    InitiativeDie,
    NoClusterRoll,
    PilotDie,
    PlayCommandersEdition,
    PlayCore2026,
    PlayFirstEdition,
    PlayTotalWarfare,
    ScaledThresholds,
    SharedPilotDie,
    VariableDamage,
    WeaponGrouping,
]
