"""The C3 networks of a force. Every computer that can be linked is taken to be, lancemates first."""

from collections.abc import Sequence

from rules.classic.sheet import RecordSheet

LINKS_OF_A_MASTER = 3
LARGEST_C3 = 12
LARGEST_C3I = 6
C3I = ("is-c3i-computer", "is-ba-c3i")

Network = list[RecordSheet]


def networks_of(units: Sequence[RecordSheet]) -> list[Network]:
    """Those of two or more. No unit is in more than one."""
    masters, slaves, peers = [], [], []
    for unit in sorted(units, key=lambda unit: (unit.group, unit.number)):
        mounts = (*unit.design.mounts_with("c3"), *unit.design.mounts_with("boosted-c3"))
        computers = [unit.design.gear[mount].key for mount in mounts]
        if _masters_on(unit):
            masters.append(unit)
        elif any(key in C3I for key in computers):
            peers.append(unit)
        elif computers:
            slaves.append(unit)
    improved = [peers[first : first + LARGEST_C3I] for first in range(0, len(peers), LARGEST_C3I)]
    return [network for network in (*_companies(_lances(masters, slaves)), *improved) if len(network) > 1]


def is_boosted(unit: RecordSheet) -> bool:
    has_boosted_master = any("boosted" in weapon.traits for weapon in unit.design.weapons.values())
    return has_boosted_master or bool(unit.design.mounts_with("boosted-c3"))


def _masters_on(unit: RecordSheet) -> int:
    return sum("c3-master" in weapon.traits for weapon in unit.design.weapons.values())


def _lances(masters: list[RecordSheet], slaves: list[RecordSheet]) -> list[Network]:
    """Each master, followed by its slaves."""
    lances = [[master] for master in masters]
    strays = []
    for slave in slaves:
        if not _join(slave, [lance for lance in lances if lance[0].group == slave.group]):
            strays.append(slave)
    for slave in strays:
        _join(slave, lances)
    return lances


def _join(slave: RecordSheet, lances: list[Network]) -> bool:
    for lance in lances:
        if len(lance) <= LINKS_OF_A_MASTER:
            lance.append(slave)
            return True
    return False


def _companies(lances: list[Network]) -> list[Network]:
    """A master computer with no slaves links three masters, of which one may be on its own unit."""

    def has_spare_master(lance: Network) -> bool:
        return len(lance) == 1 or _masters_on(lance[0]) > 1

    waiting = sorted(lances, key=has_spare_master)  # commanders last
    networks = []
    while waiting:
        network = waiting.pop()
        if has_spare_master(network):
            links = LINKS_OF_A_MASTER if len(network) == 1 else LINKS_OF_A_MASTER - 1
            linked, waiting = waiting[:links], waiting[links:]
            network = [*network, *(unit for lance in linked for unit in lance)]
        networks.append(network[:LARGEST_C3])
    return networks
