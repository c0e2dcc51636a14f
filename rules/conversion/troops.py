"""What battle armour and conventional infantry share."""

from rules.alpha_strike.values import JUMP, Move

# Infantry Troop Factor Table, for 1 to 30 troopers
TROOP_FACTOR = (0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 13, 14, 15, 16, 16, 17, 17, 17, 18, 18)


def troop_factor(troopers: int) -> int:
    return TROOP_FACTOR[min(troopers, len(TROOP_FACTOR)) - 1]


def troop_moves(walk: int, jump: int, umu: int, letter: str, flies: bool) -> tuple[Move, ...]:
    """Infantry show only their better way of moving on land."""
    on_land = Move(2 * max(1, walk), letter)
    if jump and jump >= walk:
        on_land = Move(2 * jump, "v" if flies else JUMP)
    return (on_land, Move(2 * umu, "s")) if umu else (on_land,)
