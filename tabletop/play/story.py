"""An action told to one viewer: a title, a short story, and every die."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property

from rules.core import log
from tabletop.models import Action
from tabletop.storage.actions import rolls_of

WORST_FIRST = ("bad", "warning", "", "good")


@dataclass
class Part:
    """One weapon's fire, say: its heading, the roll that decided it, and what came of it."""

    heading: log.Event | None = None
    roll: log.Roll | None = None
    notable: list[log.Event] = field(default_factory=list)


@dataclass
class Story:
    action: Action
    names: log.Names
    entries: list[log.Entry]  # the title first

    @property
    def title(self) -> str:
        return self.entries[0].sentence(self.names)

    @cached_property
    def parts(self) -> list[Part]:
        parts = [Part()]
        for entry in self.entries[1:]:
            part = parts[-1]
            if isinstance(entry, log.Roll):
                if part.roll is None and entry.kind != log.SET_ASIDE:
                    part.roll = entry
            elif entry.weight is log.Weight.HEADING:
                parts.append(Part(entry))
            elif entry.weight is log.Weight.NOTABLE:
                part.notable.append(entry)
        return [part for part in parts if part.heading or part.notable or part.roll]

    def news(self, about: int | None = None) -> list[log.Event]:
        """The notable events: those about one unit first, and then the worst first."""
        events = [event for part in self.parts for event in part.notable]
        return sorted(events, key=lambda event: (about not in event.units, WORST_FIRST.index(event.tone)))

    @cached_property
    def damage(self) -> dict[int, Counter[str]]:
        """Points lost, by unit and place."""
        totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for entry in self.entries:
            if isinstance(entry, log.Damage) and entry.points:
                totals[entry.unit][entry.place] += entry.points
        return dict(totals)

    @property
    def kills(self) -> list[log.Destroyed]:
        """A long story tells these at its top too."""
        return [entry for entry in self.entries if isinstance(entry, log.Destroyed)]

    @property
    def tone(self) -> str:
        tones = {entry.tone for entry in self.entries if isinstance(entry, log.Event)}
        return next((tone for tone in WORST_FIRST[:2] if tone in tones), "")


@dataclass(frozen=True)
class Sight:
    """What one viewer may know of. Revealing a unit reveals its past; one that left the table hidden stays hidden."""

    is_gm: bool
    seen: Collection[int]  # the units on the table that the viewer can see
    unseen: Set[int]  # and those that are hidden from the viewer

    def hidden_in(self, action: Action) -> set[int]:
        """The action's units that must not be told of."""
        if self.is_gm:
            return set()
        involved = {int(number) for number in action.names}
        return (involved & self.unseen) | {number for number in action.hidden if number not in self.seen}

    def before_hiding(self) -> "Sight":
        """This sight, but for all that the whole table saw of a unit before it was hidden. Totals are made by it."""
        return Sight(self.is_gm, self.seen, frozenset())


def stories_of(actions: Iterable[Action], sight: Sight, with_rolls: bool = True) -> Iterator[Story]:
    """The actions that the viewer may know of, less whatever concerns a hidden unit. This is the one filter."""
    actions = [action for action in actions if sight.is_gm or not action.secret]
    rolls = rolls_of(actions) if with_rolls else {}
    for action in actions:
        title, *rest = action.entries(rolls.get(action.id, []))
        if hidden := sight.hidden_in(action):
            if not title.is_shown(hidden):
                continue
            rest = [entry for entry in rest if entry.is_shown(hidden) and not _is_undeclared(entry)]
        names = {int(number): name for number, name in action.names.items() if int(number) not in hidden}
        yield Story(action, names, [title, *rest])


def _is_undeclared(entry: log.Entry) -> bool:
    """Advice and rolls in a saved game may not say which units they concern, so they could concern any."""
    if isinstance(entry, log.Roll):
        return not entry.units and entry.force is None
    return isinstance(entry, log.SeveralUnitsEvent) and not entry.units
