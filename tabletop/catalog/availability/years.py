"""What the table of one year says."""

from msgspec import Struct


class Model(Struct, array_like=True, gc=False):
    name: str
    codes: dict[str, str]  # by faction: how common it is within its chassis
    roles: tuple[str, ...] = ()  # its missions, such as "recon" or "cargo"


class Chassis(Struct, array_like=True, gc=False):
    name: str
    omni: str  # an OmniMech may share its name with an older design
    codes: dict[str, str]  # by faction: how common it is within its type of unit
    models: list[Model]


class Salvage(Struct, array_like=True):
    percent: int
    sources: dict[str, int]  # factions, in proportion


class YearTable(Struct):
    year: int
    chassis: dict[str, list[Chassis]] = {}  # by MegaMek's type of unit
    weight_classes: dict[str, dict[str, list[int]]] = {}  # by type and faction: proportions, lightest first
    salvage: dict[str, Salvage] = {}  # by the faction that takes it
