"""The orders, events and rules of Classic, for `rules.registry`."""

from rules.classic.cluster import ClusterRule
from rules.classic.hits import (
    ArmorLost,
    CheckLapsed,
    Exploded,
    ExplosionContained,
    HitShruggedOff,
    LocationDestroyed,
    StructureLost,
)
from rules.classic.infantry.battle_armor import FireResisted, TrooperKilled
from rules.classic.infantry.platoon import TroopersLost
from rules.classic.infantry.unit import SwarmBegun, SwarmEnded
from rules.classic.mech.criticals import ArmoredSlotHeld, CheckOffered, CriticalHit, CriticalRule, WeaponOutlastedHit
from rules.classic.mech.damage import CoverStruck
from rules.classic.mech.destruction import BlownOff
from rules.classic.mech.heat_phase import HeatAltered, HeatSettled, KeptRunning, Restarted, RunningHot, ShutDown
from rules.classic.mech.mobility import Skidded, StoodUp
from rules.classic.mech.piloting import Fell, StayedUp
from rules.classic.mech.shields import ShieldStruck
from rules.classic.mech.stalling import Stalled
from rules.classic.mech.strain import SystemFailed
from rules.classic.mech.warrior import Ejected, KnockedOut, PilotInjured, PilotKilled, WokeUp
from rules.classic.objective import ObjectiveDamaged
from rules.classic.orders.abilities import DeclareAbility
from rules.classic.orders.fire import CameUnderFire, Fire, FiredAt, FiredOffSheet, TakeFire
from rules.classic.orders.gear import SetShield, UseRiskySystem
from rules.classic.orders.infantry import Jettison, SetOffPod, StopSwarming
from rules.classic.orders.paper import LoseSwarm, TakeBlow
from rules.classic.orders.sheet import (
    ApplyDamage,
    ChecksSettled,
    Critical,
    CriticalChecks,
    DamageApplied,
    MarkSheet,
    SheetMarked,
    SlotStruck,
)
from rules.classic.orders.turn import (
    Eject,
    Fall,
    HoldFire,
    Move,
    Physical,
    PhysicalAttackMade,
    PilotingRoll,
    Power,
    RollsDue,
    StandUp,
    TwistTorso,
    UnitActed,
    UseCoolantPod,
    UseRadicalSink,
)
from rules.classic.orders.vehicles import ClearMalfunction, DrivingRoll, Fly, MarkVehicle, MotiveRoll, VehicleCritical
from rules.classic.orders.weapons import (
    BinLoaded,
    CapacitorCharged,
    CapacitorDrained,
    ChargeCapacitor,
    ClearJam,
    JamCleared,
    JamHeld,
    JamWorkedOn,
    LoadAmmo,
    StealthSwitched,
    SwitchStealth,
)
from rules.classic.orders.withdrawal import FightOn
from rules.classic.physical import BlowAimed, Pushed
from rules.classic.quirks.orders import QuirkChanged, QuirkSwitched, SetQuirk, SwitchQuirk
from rules.classic.quirks.rows import QuirkActed
from rules.classic.support.asset import AssetDamaged, AssetWornDown
from rules.classic.support.orders import (
    BuyStrike,
    HandChanged,
    LandStrike,
    ListStrike,
    MarkAsset,
    PlayStrike,
    ReturnStrike,
    SetSupportPoints,
    StrikeAimed,
    StrikeCalled,
    StrikeLanded,
    StrikeListed,
    StrikeScattered,
    SupportPointsSet,
    UnlistStrike,
)
from rules.classic.vehicle.criticals import VehicleSystemHit
from rules.classic.vehicle.damage import Crashed
from rules.classic.vehicle.driving import ElevationChanged
from rules.classic.weapons.anti_missile import AntiMissileFired
from rules.classic.weapons.behaviors import PodAttached, Tagged
from rules.classic.weapons.stand_in import Told
from rules.classic.weapons.volley import WeaponFired
from rules.core.log import Event
from rules.core.order import Order
from rules.core.ruleset import Rule

ORDERS: list[type[Order]] = [
    ApplyDamage,
    BuyStrike,
    ChargeCapacitor,
    ClearJam,
    ClearMalfunction,
    Critical,
    CriticalChecks,
    DeclareAbility,
    DrivingRoll,
    Eject,
    Fall,
    FightOn,
    Fire,
    Fly,
    HoldFire,
    Jettison,
    LandStrike,
    ListStrike,
    LoadAmmo,
    LoseSwarm,
    MarkAsset,
    MarkSheet,
    MarkVehicle,
    MotiveRoll,
    Move,
    Physical,
    PilotingRoll,
    PlayStrike,
    Power,
    ReturnStrike,
    RollsDue,
    SetOffPod,
    SetShield,
    SetQuirk,
    SetSupportPoints,
    StandUp,
    StopSwarming,
    SwitchQuirk,
    SwitchStealth,
    TakeBlow,
    TakeFire,
    TwistTorso,
    UnlistStrike,
    UseCoolantPod,
    UseRadicalSink,
    UseRiskySystem,
    VehicleCritical,
]

EVENTS: list[type[Event]] = [
    AntiMissileFired,
    ArmorLost,
    ArmoredSlotHeld,
    AssetDamaged,
    AssetWornDown,
    ObjectiveDamaged,
    BinLoaded,
    BlowAimed,
    BlownOff,
    CameUnderFire,
    CapacitorCharged,
    CapacitorDrained,
    CheckLapsed,
    CheckOffered,
    ChecksSettled,
    CoverStruck,
    Crashed,
    CriticalHit,
    DamageApplied,
    Ejected,
    ElevationChanged,
    Exploded,
    ExplosionContained,
    Fell,
    FireResisted,
    FiredAt,
    FiredOffSheet,
    HandChanged,
    HeatAltered,
    HeatSettled,
    HitShruggedOff,
    JamCleared,
    JamHeld,
    JamWorkedOn,
    KeptRunning,
    KnockedOut,
    LocationDestroyed,
    PhysicalAttackMade,
    PilotInjured,
    PilotKilled,
    PodAttached,
    Pushed,
    QuirkActed,
    QuirkChanged,
    QuirkSwitched,
    Restarted,
    RunningHot,
    SheetMarked,
    ShieldStruck,
    ShutDown,
    Skidded,
    SlotStruck,
    Stalled,
    StayedUp,
    StealthSwitched,
    StoodUp,
    StrikeAimed,
    StrikeCalled,
    StrikeLanded,
    StrikeListed,
    StrikeScattered,
    StructureLost,
    SupportPointsSet,
    SwarmBegun,
    SwarmEnded,
    SystemFailed,
    Tagged,
    Told,
    TrooperKilled,
    TroopersLost,
    UnitActed,
    VehicleSystemHit,
    WeaponFired,
    WeaponOutlastedHit,
    WokeUp,
]

RULES: list[type[Rule]] = [ClusterRule, CriticalRule]
