"""All chance passes through here, so the prompt for real dice, the log and the odds describe the same roll."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from rules.core.errors import Refused
from rules.core.log import SET_ASIDE, Entry, Modifier, Roll, units_among

# Kinds of answer that are no throw: a reply to an offer, and a force's word that it wants no more of them.
OFFER, WAIVER = "offer", "waiver"
KEEP = "Keep it"
BEST_TWO = ", best two of three"


class Thrower(Protocol):
    number: int
    force: int
    hidden: bool
    known_to_team: bool


class Firing(Protocol):
    @property
    def likeness(self) -> tuple[str, str]:
        """What to call it among others like it, and whatever else must match for it not to matter which hit."""


class Reading(NamedTuple):
    """What an attack roll comes to."""

    margin: int
    jams: bool = False


class Reviewer(Protocol):
    @property
    def reads_total(self) -> bool:
        """Whether it needs more of an attack roll than a hit or a miss."""

    def review(self, roll: Roll, read: Callable[[Roll], Reading]) -> Roll:
        """The roll that stands."""


class Dice:
    """Dice that the app rolls. Every roll goes into `log`."""

    def __init__(self, seed: int | None = None) -> None:
        self.log: list[Entry] = []
        self.unit: int | None = None
        self.force: int | None = None
        self.parties: tuple[int, ...] = ()  # to the attack that is being rolled
        self.shot = 0  # which weapon of a volley is being rolled, from 1
        self.firing: Firing | None = None  # and that weapon
        self.reviewer: Reviewer | None = None  # who may have its attack rolls thrown again
        self._random = Random(seed).random

    def roll(
        self,
        kind: str,
        purpose: str,
        count: int = 2,
        sides: int = 6,
        *,
        about: tuple[int, ...],
        target: int | None = None,
        modifiers: Sequence[Modifier] = (),
        each: bool = False,
        colors: tuple[str, ...] = (),
        verdict: bool = False,
        aptitude: str = "",
    ) -> Roll:
        """Throw `count` dice. Pass `each` when the rule reads the faces, and `verdict` when it reads only hit or miss.

        `about` holds every unit that the roll's purpose, modifiers or effect tells of. With an `aptitude`, a player
        throws three dice and gives the best two.
        """
        if aptitude and BEST_TWO not in purpose:
            purpose += BEST_TWO
        roll = Roll(kind, purpose, count, sides, each, target, tuple(modifiers), colors, self.unit, self.force)
        roll.about, roll.verdict, roll.shot, roll.aptitude = about, verdict, self.shot, aptitude
        self.throw(roll)
        self.log.append(roll)
        return self._with_third_die(roll) if aptitude and not roll.real else roll

    def _with_third_die(self, roll: Roll) -> Roll:
        third, lowest = self.roll("aptitude", f"third die for {roll.aptitude}", 1, about=roll.about), min(roll.faces)
        if third.total <= lowest:
            third.effect = "no better"
            return roll
        third.effect = f"takes the place of a {lowest}"
        faces = list(roll.faces)
        faces[faces.index(lowest)] = third.total
        return self.amend(roll, replace(roll, faces=tuple(faces), total=sum(faces)))

    def choose(self, purpose: str, options: Sequence[str], *, about: tuple[int, ...]) -> int:
        """The option that the player picks. The app takes the first, so list the natural choice first."""
        return 0

    def offer(self, purpose: str, options: Sequence[str], decline: str = KEEP, *, about: tuple[int, ...]) -> int | None:
        """The option that the player takes up, if any. They are asked even if the app rolls for them."""
        return None

    def roll_again(self, roll: Roll, outcome: str, means: str) -> Roll:
        """The log keeps the first throw, set aside. The second has a purpose of its own, to be answered by."""
        self.amend(roll, replace(roll, kind=SET_ASIDE, effect=f"{outcome}, set aside"))
        return self.roll(
            roll.kind,
            f"{roll.purpose}, again with {means}",
            roll.count,
            roll.sides,
            about=roll.about,
            target=roll.target,
            modifiers=roll.modifiers,
            each=roll.each,
            colors=roll.colors,
            verdict=roll.verdict,
            aptitude=roll.aptitude,
        )

    def amend(self, roll: Roll, amended: Roll) -> Roll:
        """Put another in a roll's place in the log. The roll is left as it was, since a waiting order replays it."""
        self.log[self.place_of(roll)] = amended
        return amended

    def place_of(self, roll: Roll) -> int:
        """In the log."""
        return next(place for place in reversed(range(len(self.log))) if self.log[place] is roll)

    def throw(self, roll: Roll) -> None:
        random, sides = self._random, roll.sides
        roll.faces = faces = tuple([int(random() * sides) + 1 for _ in range(roll.count)])
        roll.total = sum(faces)

    @contextmanager
    def thrown_by(self, thrower: Thrower) -> Iterator[None]:
        """Rolls made inside belong to this unit: its player is asked for them, unless it is hidden from them."""
        previous = self.unit, self.force
        is_seen = thrower.known_to_team or not thrower.hidden
        self.unit, self.force = thrower.number, thrower.force if is_seen else None
        try:
            yield
        finally:
            self.unit, self.force = previous

    @contextmanager
    def between(self, *parties: int | None) -> Iterator[None]:
        """Say who is in an attack, the attacker first, for those of its steps that are given dice and no unit."""
        previous, self.parties = self.parties, units_among(*parties)
        try:
            yield
        finally:
            self.parties = previous

    @contextmanager
    def reviewed_by(self, reviewer: Reviewer) -> Iterator[None]:
        """For the steps of an attack that are given dice and no unit."""
        previous, self.reviewer = self.reviewer, reviewer
        try:
            yield
        finally:
            self.reviewer = previous


class ScriptedDice(Dice):
    """Faces listed by the kind of roll. When a list runs out, dice show `rest`, or are random without it."""

    MOST_RESTS = 5000  # far more than any order throws, unless it is re-rolling for ever

    def __init__(self, faces: Mapping[str, Iterable[int]] | None = None, rest: int | None = None) -> None:
        super().__init__()
        self._faces = defaultdict(deque, {kind: deque(listed) for kind, listed in (faces or {}).items()})
        self._rest = rest
        self._rests = 0

    def throw(self, roll: Roll) -> None:
        super().throw(roll)
        roll.faces = tuple(self._next_face(roll, by_chance) for by_chance in roll.faces)
        roll.total = sum(roll.faces)

    def offer(self, purpose: str, options: Sequence[str], decline: str = KEEP, *, about: tuple[int, ...]) -> int | None:
        """Replies are listed under "offer": an option counted from 1, or 0 to decline, as any that is not listed is."""
        reply: int = self._faces[OFFER].popleft() if self._faces[OFFER] else 0
        if not 0 <= reply <= len(options):
            raise Refused(f"There is no option {reply} ({purpose}).")
        return reply - 1 if reply else None

    def _next_face(self, roll: Roll, by_chance: int) -> int:
        if listed := self._faces[roll.kind]:
            face: int = listed.popleft()
        elif self._rest is None:
            return by_chance
        else:
            face = self._rest
            self._rests += 1
            if self._rests > self.MOST_RESTS:
                raise Refused(f"A rest of {face} never ends the re-roll for {roll.purpose}.")
        if not 1 <= face <= roll.sides:
            raise Refused(f"A {roll.sides}-sided die cannot show {face} ({roll.purpose}).")
        return face

    def check_all_thrown(self) -> None:
        for kind, listed in self._faces.items():
            if listed:
                raise Refused(f"Faces are left over for {kind}: {', '.join(map(str, listed))}.")


class AnswerNeeded(Exception):
    """The order cannot go on until a player throws `roll`, or picks one of `options`."""

    def __init__(self, roll: Roll, options: Sequence[str] = ()) -> None:
        self.roll = roll
        self.options = list(options)


class AskingDice(Dice):
    """Dice that ask the forces in `asking` for what they threw, and roll for everyone else.

    An order that stopped for an answer resumes by running again with `answers`, which holds the app's own rolls
    too, so nothing is ever rolled twice. Answers are matched by purpose and shot, and a die that was entered keeps
    the target number that it was asked with. So does one that was `misread`, when it is asked for again.
    """

    def __init__(
        self,
        asking: Collection[int],
        answers: Iterable[Roll] = (),
        misread: Sequence[Roll] = (),
        throws: Callable[[Roll], bool] = lambda roll: True,
        is_automatic: Callable[[Roll], bool] = lambda roll: False,
    ) -> None:
        """Of those forces' rolls, the app still makes any that their player does not throw, as `throws` says.

        It takes up the first option of any offer to a unit that it runs itself, as `is_automatic` says.
        """
        super().__init__()
        self.answers = list(answers)  # in the order that they were given, with any that this run does not come to
        self._asking, self._misread, self._throws = asking, misread, throws
        self._is_automatic = is_automatic
        self._places: defaultdict[tuple[object, ...], deque[int]] = defaultdict(deque)
        for place, answer in enumerate(self.answers):
            self._places[_question(answer), answer.shot].append(place)

    def throw(self, roll: Roll) -> None:
        if not self._recall(roll):
            if self._is_asked_for(roll):
                raise AnswerNeeded(roll)
            super().throw(roll)
            self.answers.append(roll)

    def _is_asked_for(self, roll: Roll) -> bool:
        for misread in self._misread:
            if _question(roll) == _question(misread) and misread.shot in (0, roll.shot):
                roll.target, roll.modifiers = misread.target, misread.modifiers
                return True
        return roll.force in self._asking and self._throws(roll)

    def choose(self, purpose: str, options: Sequence[str], *, about: tuple[int, ...]) -> int:
        pick = Roll("choice", purpose, 1, len(options), unit=self.unit, force=self.force, total=1, about=about)
        if not self._recall(pick):
            if len(options) > 1 and self._is_asked_for(pick):
                raise AnswerNeeded(pick, options)
            self.answers.append(pick)
        return pick.total - 1

    def offer(self, purpose: str, options: Sequence[str], decline: str = KEEP, *, about: tuple[int, ...]) -> int | None:
        choices = [*options, decline]
        pick = Roll(OFFER, purpose, 1, len(choices), unit=self.unit, force=self.force, about=about, shot=self.shot)
        if not self._recall(pick):
            if pick.force is None or any(each.kind == WAIVER and each.force == pick.force for each in self.answers):
                return None
            if self._is_automatic(pick):
                return 0
            raise AnswerNeeded(pick, choices)
        pick.effect = choices[pick.total - 1]
        return pick.total - 1 if pick.total <= len(options) else None

    def unused(self) -> list[Roll]:
        """The earlier answers that this run has not come to."""
        return [self.answers[place] for places in self._places.values() for place in places]

    def _recall(self, roll: Roll) -> bool:
        if not self._places:
            return False
        # An order that the first release left waiting holds answers that name no shot.
        places = self._places.get((_question(roll), roll.shot)) or self._places.get((_question(roll), 0))
        if not places:
            return False
        place = places.popleft()
        answer, self.answers[place] = self.answers[place], roll
        roll.faces, roll.total, roll.real, roll.told = answer.faces, answer.total, answer.real, answer.told
        if answer.real and answer.target is not None:
            roll.target, roll.modifiers = answer.target, answer.modifiers
        return True


def _question(roll: Roll) -> tuple[object, ...]:
    return roll.kind, roll.purpose, roll.count, roll.sides, roll.unit


def waiver(force: int | None) -> Roll:
    """The answer by which a force declines whatever else an order would offer it."""
    return Roll(WAIVER, "no more offers", force=force)


def answer(roll: Roll, numbers: Sequence[int]) -> Roll:
    """Record what a player threw for `roll`: every face, or just the total where that is enough."""
    if len(numbers) == roll.count:
        if not all(1 <= face <= roll.sides for face in numbers):
            raise Refused(f"Each die shows 1 to {roll.sides}.")
        roll.faces = tuple(numbers)
    elif roll.each or len(numbers) != 1:
        raise Refused(f"Enter {roll.count} dice." if roll.count > 1 else "Enter one die.")
    elif not roll.count <= numbers[0] <= roll.count * roll.sides:
        raise Refused(f"{roll.count} dice total {roll.count} to {roll.count * roll.sides}.")
    roll.total, roll.real = sum(numbers), True
    return roll


def answer_with_verdict(roll: Roll, is_hit: bool) -> Roll:
    """Record only whether a player's throw hit."""
    if not roll.verdict or roll.target is None:
        raise Refused("A rule reads the total of that roll, so enter it.")
    if not (roll.can_succeed if is_hit else roll.can_fail):
        raise Refused(f"A roll that needs {roll.target} cannot {'hit' if is_hit else 'miss'}.")
    roll.total = max(roll.target, roll.count) if is_hit else min(roll.target - 1, roll.count * roll.sides)
    roll.real = roll.told = True
    return roll
