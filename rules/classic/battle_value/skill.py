"""Battle Value for a crew that is better or worse than gunnery 4, piloting 5."""

AVERAGE_PILOTING = 5  # also stands for the anti-'Mech skill of infantry that cannot use it

# TechManual, BV Skill Multiplier Table, in hundredths: a row for each gunnery skill, a column for each piloting skill
SKILL_MULTIPLIER = (
    (242, 231, 221, 210, 193, 175, 168, 159, 150),
    (221, 211, 202, 192, 176, 160, 154, 146, 138),
    (193, 185, 176, 168, 154, 140, 135, 128, 121),
    (166, 158, 151, 144, 132, 120, 116, 110, 104),
    (138, 132, 126, 120, 110, 100, 95, 90, 85),
    (131, 119, 113, 108, 99, 90, 86, 81, 77),
    (124, 112, 107, 102, 94, 85, 81, 77, 72),
    (117, 106, 101, 96, 88, 80, 76, 72, 68),
    (110, 99, 95, 90, 83, 75, 71, 68, 64),
)


def adjusted_for_skill(battle_value: int, gunnery: int, piloting: int) -> int:
    return (battle_value * SKILL_MULTIPLIER[gunnery][piloting] + 50) // 100
