"""The orders and events that every game shares, for `rules.registry`."""

from rules.core.declared_fire import AttackDeclared, DeclarationLapsed, DeclarationsClosed
from rules.core.initiative import InitiativeWon
from rules.core.log import Advice, Damage, Destroyed, Event
from rules.core.order import Order
from rules.core.orders.conduct import AskedForTime, AskForTime, PaceSet, SaidDone, SayDone, SetPace
from rules.core.orders.declared_fire import CloseDeclarations, DeclaredFireSwitched, DropDeclaration, SetDeclaredFire
from rules.core.orders.deployment import DeployHidden, HiddenFromEnemy
from rules.core.orders.dice import AppDiceChosen, CalledOff, CallOff, ChooseDice, RealDiceChosen
from rules.core.orders.ending import BattleDrawn, BattleWon, FinishBattle
from rules.core.orders.guide import GuideStopped, StopGuide
from rules.core.orders.referee import (
    AddNote,
    AreaDamage,
    AreaStruck,
    CaughtInArea,
    FormerUnitRevealed,
    FreeDiceRolled,
    NoteAdded,
    RollFreeDice,
    SetHidden,
    UnitHidden,
    UnitRevealed,
)
from rules.core.orders.seats import GiveUpSeat, SeatGivenUp, SeatTaken, SeatUnit, TakeSeat, UnitSeated
from rules.core.orders.standing import AddModifier, ModifierAdded, ModifierRemoved, RemoveModifier
from rules.core.orders.teams import SetTeam, TeamJoined, TeamLeft
from rules.core.orders.terrain import EnterWoods, TerrainEntered
from rules.core.orders.turn import EndPhase, EndTurn, PhaseEnded, PhasePassedOver, TurnEnded
from rules.core.pilots.orders import ChooseQuarry, MarkUses, QuarryChosen, UsesMarked
from rules.core.pilots.rerolls import AbilityUsed
from rules.core.planet.orders import ConditionsSet, SetConditions
from rules.core.turn import PhaseBegan

ORDERS: list[type[Order]] = [
    AddModifier,
    AddNote,
    AreaDamage,
    AskForTime,
    CallOff,
    ChooseDice,
    ChooseQuarry,
    DeployHidden,
    CloseDeclarations,
    DropDeclaration,
    EndPhase,
    EndTurn,
    EnterWoods,
    FinishBattle,
    GiveUpSeat,
    MarkUses,
    RemoveModifier,
    RollFreeDice,
    SayDone,
    SetConditions,
    SetDeclaredFire,
    SeatUnit,
    SetHidden,
    SetPace,
    SetTeam,
    StopGuide,
    TakeSeat,
]

EVENTS: list[type[Event]] = [
    AbilityUsed,
    Advice,
    AppDiceChosen,
    AreaStruck,
    AskedForTime,
    AttackDeclared,
    BattleDrawn,
    BattleWon,
    CalledOff,
    CaughtInArea,
    ConditionsSet,
    Damage,
    DeclarationLapsed,
    DeclarationsClosed,
    DeclaredFireSwitched,
    Destroyed,
    FormerUnitRevealed,
    FreeDiceRolled,
    GuideStopped,
    HiddenFromEnemy,
    InitiativeWon,
    ModifierAdded,
    ModifierRemoved,
    NoteAdded,
    PaceSet,
    PhaseBegan,
    PhaseEnded,
    PhasePassedOver,
    QuarryChosen,
    RealDiceChosen,
    SaidDone,
    SeatGivenUp,
    SeatTaken,
    TeamJoined,
    TeamLeft,
    TerrainEntered,
    TurnEnded,
    UnitHidden,
    UnitRevealed,
    UnitSeated,
    UsesMarked,
]
