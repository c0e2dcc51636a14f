"""TechManual's rules for what infantry files leave implicit: movement, weight and the weapon that sets the range."""

from collections.abc import Sequence
from typing import Any

from rules.classic.construction import connected
from rules.classic.design import Mount
from rules.classic.equipment import Weapon
from rules.classic.infantry.design import MECHANIZED, PLATOON, TROOPERS, Transport

GROUND_MP: dict[Transport, int] = {"motorized": 3, "tracked": 3, "wheeled": 4, "hover": 5}  # otherwise 1
JUMP_MP: dict[Transport, int] = {"jump": 3, "vtol": 5}
TROOPER_TONS: dict[Transport, float] = {"foot": 0.085, "jump": 0.165, "motorized": 0.195}  # otherwise 1
SECONDARIES_THAT_COUNT = 2  # with as many in a squad, they set its range, and support weapons slow it


def squad_figures(troopers: int, armor: int) -> dict[str, Any]:
    """The fields of a `BattleArmorDesign` that follow from its size. The one point of structure is the trooper."""
    codes = TROOPERS[:troopers]
    return {"tons": float(troopers), "armor": dict.fromkeys(codes, armor), "structure": dict.fromkeys(codes, 1)}


def platoon_figures(
    transport: Transport,
    squads: int,
    squad_size: int,
    primary: Weapon,
    secondary: Weapon | None = None,
    secondaries: int = 0,
    equipment: Sequence[Mount] = (),
    encumbered: bool = False,
    mounted_mp: int | None = None,
    microlite: bool = False,
) -> dict[str, Any]:
    """The fields of a `PlatoonDesign` that follow from how it is organised. `mounted_mp` is that of its beasts."""
    troopers = squads * squad_size
    leading = secondary if secondary and secondary.trooper_damage and secondaries >= SECONDARIES_THAT_COUNT else primary
    is_slowed = secondary and secondaries >= SECONDARIES_THAT_COUNT and "support" in secondary.traits
    walk, jump = GROUND_MP.get(transport, 1), JUMP_MP.get(transport, 0)
    if microlite:
        jump += 1
    if encumbered:
        walk = max(1, walk - 1)
    if is_slowed and jump:
        jump -= 1
    elif is_slowed and transport != "tracked":
        walk -= 1
    items = (mount.item for mount in equipment)
    artillery = (gun for gun in items if isinstance(gun, Weapon) and gun.category == "artillery")
    if any(not gun.min_range for gun in artillery):  # an artillery cannon, which has one, is towed like a field gun
        walk = min(walk, 1)
    return {
        "tons": float(troopers)
        if transport in MECHANIZED
        else round(troopers * TROOPER_TONS.get(transport, 1) * 2) / 2,
        "walk": walk if mounted_mp is None else mounted_mp,
        "jump": jump,
        "structure": {PLATOON: troopers},
        "mounts": connected([Mount(leading.key, PLATOON), *equipment]),
        "transport": transport,
        "microlite": microlite,
        "encumbered": encumbered,
        "squad_size": squad_size,
        "primary": primary.key,
        "secondary": secondary.key if secondary else "",
        "secondaries": secondaries if secondary else 0,
    }
