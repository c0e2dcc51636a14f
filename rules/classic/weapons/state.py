"""What attacks leave on a unit, apart from damage, heat and empty bins."""

from msgspec import Struct

from rules.classic.weapons.situation import Choice, Situation


class Pod(Struct, frozen=True, omit_defaults=True):
    """A Narc beacon stuck to a unit. It is lost with its location."""

    location: str
    improved: bool = False  # an iNarc homing pod


class FireState(Struct, kw_only=True, omit_defaults=True):
    pods: list[Pod] = []
    swarmed_off_sheet: bool = False  # by infantry who are not in the app
    stealth_off: bool = False

    # These last a turn.
    new_pods: list[Pod] = []  # attached when every attack had already been declared
    tagged: bool = False
    spotting: bool = False
    targets: list[int] = []
    primary: int | None = None
    aimed_by: str = ""  # the name of the pilot's ability, once a weapon has been aimed with it
    latest_attack: int = 0  # the number of its action, to tell which unit a player fired last
    heat_declared: int = 0  # the part of its heat that is for attacks yet to be made
    busy: list[int] = []  # mounts that have done their turn's work without an attack: charging, shooting at missiles

    # These start the attack form where it was left.
    last_target: int | None = None
    last_situation: Situation | None = None  # of a target that is not in the app
    last_choices: dict[int, Choice] = {}  # by mount, where a mode or ammunition was picked

    def new_turn(self) -> None:
        self.pods, self.new_pods = [*self.pods, *self.new_pods], []
        self.tagged = self.spotting = False
        self.targets, self.primary, self.busy = [], None, []
        self.latest_attack = self.heat_declared = 0
        self.aimed_by = ""
