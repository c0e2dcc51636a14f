"""Factions and commands, and what each takes from its parents."""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from msgspec import Struct

from rules.core.errors import Refused
from tabletop.catalog.availability.codes import Code, Rating, average, read_code
from tabletop.catalog.search import plain

GENERAL = "General"  # the key of a code for anyone who finds nothing nearer
HOUSES = {"davion": "FS", "steiner": "LA", "kurita": "DC", "liao": "CC", "marik": "FWL"}
MOST_SUGGESTIONS = 20


class Faction(Struct, frozen=True, omit_defaults=True):
    key: str
    name: str
    is_clan: bool = False
    parents: tuple[str, ...] = ()
    ratings: tuple[str, ...] = ()  # worst first
    years: tuple[tuple[int | None, int | None], ...] = ()  # the first and last of each spell; none means always
    later_names: tuple[tuple[int, str], ...] = ()  # each with its first year, in order
    aliases: tuple[str, ...] = ()  # other keys that the tables know it by

    def name_in(self, year: int) -> str:
        return next((name for since, name in reversed(self.later_names) if since <= year), self.name)

    @property
    def tech(self) -> str:
        return "Clan" if self.is_clan else "Inner Sphere"

    @property
    def is_command(self) -> bool:
        """A regiment or a galaxy, as far as its key tells."""
        return "." in self.key

    def is_active(self, year: int) -> bool:
        return not self.years or any((first or year) <= year <= (last or year) for first, last in self.years)


# Enough to tell a tech base by, until the tables are imported.
WELL_KNOWN = (
    Faction("FS", "Federated Suns"),
    Faction("LA", "Lyran Commonwealth"),
    Faction("DC", "Draconis Combine"),
    Faction("CC", "Capellan Confederation"),
    Faction("FWL", "Free Worlds League"),
    Faction("FC", "Federated Commonwealth"),
    Faction("FRR", "Free Rasalhague Republic"),
    Faction("CS", "ComStar"),
    Faction("WOB", "Word of Blake"),
    Faction("ROS", "Republic of the Sphere"),
    Faction("MERC", "Mercenary"),
    Faction("PIR", "Pirate"),
    Faction("TC", "Taurian Concordat"),
    Faction("MOC", "Magistracy of Canopus"),
    Faction("OA", "Outworlds Alliance"),
    Faction("IS", "Inner Sphere"),
    Faction("CW", "Clan Wolf", is_clan=True),
    Faction("CJF", "Clan Jade Falcon", is_clan=True),
    Faction("CGB", "Clan Ghost Bear", is_clan=True),
    Faction("CSJ", "Clan Smoke Jaguar", is_clan=True),
    Faction("CLAN", "Clans", is_clan=True),
)


class Factions:
    def __init__(self, factions: Iterable[Faction]) -> None:
        self.by_key = {faction.key: faction for faction in factions}

    def find(self, wanted: str) -> Faction:
        """By key, ruling house, name, or a part of a name that only one faction has. A state goes before a command."""
        factions, words = list(self.by_key.values()), plain(wanted)
        key = HOUSES.get(words, wanted.strip())
        partly = [faction for faction in factions if words and words in plain(faction.name)]
        for found in (
            [faction for faction in factions if key == faction.key],
            [faction for faction in factions if key.casefold() in map(str.casefold, (faction.key, *faction.aliases))],
            [faction for faction in partly if plain(faction.name) in (words, f"clan{words}")],
            [faction for faction in partly if not faction.is_command],
            partly,
        ):
            if len(found) == 1:
                return found[0]
        near = partly or [self.by_key[known.key] for known in WELL_KNOWN if known.key in self.by_key] or factions
        choices = ", ".join(f"{faction.key} ({faction.name})" for faction in near[:MOST_SUGGESTIONS])
        raise Refused(f"{'More than one' if partly else 'No'} faction is called “{wanted}”. Try {choices}.")

    def lineage(self, faction: Faction) -> list[Faction]:
        """Its ancestors, each after its own parents, and last itself."""
        parents: dict[str, list[str]] = {}
        waiting = [faction.key]
        while waiting:
            key = waiting.pop()
            if key not in parents:
                parents[key] = [parent for parent in self.by_key[key].parents if parent in self.by_key]
                waiting += parents[key]
        return [self.by_key[key] for key in TopologicalSorter(parents).static_order()]

    def scale(self, faction: Faction) -> tuple[str, ...]:
        """Its equipment ratings, worst first. With fewer than two of its own, they are its parent's."""
        scales: dict[str, tuple[str, ...]] = {}
        for member in self.lineage(faction):
            inherited = next((scales[parent] for parent in member.parents if scales.get(parent)), ())
            scales[member.key] = member.ratings if len(member.ratings) > 1 else inherited
        return scales[faction.key]

    def rating(self, faction: Faction, wanted: str = "") -> Rating | None:
        """A faction with just one rating has it unasked, on the scale of its parent."""
        scale = self.scale(faction)
        name = wanted or (faction.ratings[0] if len(faction.ratings) == 1 else "")
        for place, rating in enumerate(scale):
            if plain(rating) == plain(name):
                return Rating(rating, place, len(scale) - 1 - place)
        if wanted:
            raise Refused(f"{faction.name} has no equipment rating “{wanted}”. It has {', '.join(scale) or 'none'}.")
        return None


def code_for(lineage: list[Faction], codes: Mapping[str, str], rating: Rating | None = None) -> Code | None:
    """A faction's own code, even a 0; or else its parents'; or with no parent, the general one."""
    found: dict[str, Code] = {}
    for faction in lineage:
        own = codes.get(faction.key) or next((codes[alias] for alias in faction.aliases if alias in codes), None)
        inherited = [found[parent] for parent in faction.parents if parent in found]
        if own:
            found[faction.key] = read_code(own, rating)
        elif inherited:
            found[faction.key] = average(inherited) if len(inherited) > 1 else inherited[0]
        elif not faction.parents and GENERAL in codes:
            found[faction.key] = read_code(codes[GENERAL], rating)
    return found.get(lineage[-1].key)
