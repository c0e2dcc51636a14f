"""Fire control and guided ammunition: what each adds to the to-hit number and to the cluster roll."""

from collections.abc import Iterator

from rules.classic.editions.total_warfare.weapons import Guidance
from rules.classic.weapons.ammunition import Load
from rules.classic.weapons.attack import Attack

ARTEMIS = {  # by the launcher's fire control and its ammunition
    ("artemis-iv", "artemis"): Guidance("Artemis IV", cluster=2),
    ("artemis-v", "artemis-v"): Guidance("Artemis V", to_hit=-1, cluster=3),
}


def fitted(attack: Attack, mount: int, load: Load) -> Iterator[Guidance]:
    """What would guide this shot, if nothing interfered."""
    attacker, weapon, rules = attack.attacker, load.weapon, attack.edition.weapons
    linked = attacker.linked_effect(mount)
    if weapon.cluster_bonus:
        is_atm = "atm" in weapon.traits
        if not (is_atm and attacker.stealth_is_on):
            plain = "acid warheads" if "acid" in weapon.traits else weapon.name
            yield Guidance("ATM guidance" if is_atm else plain, cluster=weapon.cluster_bonus, electronic=is_atm)
    if linked == "apollo":
        yield rules.apollo
    if (linked, load.munition) in ARTEMIS and not attacker.stealth_is_on:
        yield ARTEMIS[linked, load.munition]
    if load.munition == "narc" and attack.pods:
        yield rules.improved_narc if any(pod.improved for pod in attack.pods) else rules.narc
    if load.munition == "semi-guided":
        yield from rules.semi_guided(attack.is_tagged, attack.situation.indirect)


def guiding(attack: Attack, mount: int, load: Load) -> list[Guidance]:
    is_blind = attack.ecm or attack.situation.indirect
    return [guidance for guidance in fitted(attack, mount, load) if not (guidance.electronic and is_blind)]
