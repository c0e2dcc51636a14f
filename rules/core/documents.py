"""State as plain JSON documents, and the differences between them. This is all that storage and undo know."""

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Struct

Document = dict[str, Any]
State = TypeVar("State", bound=Struct)


def document_of(state: Struct) -> Document:
    """Sets come out sorted, and tuples as lists, so that equal states give equal documents."""
    ordered = msgspec.to_builtins(state, str_keys=True, order="deterministic")
    return msgspec.json.decode(msgspec.json.encode(ordered), type=dict)


class Change(Struct, omit_defaults=True):
    """One value before and after. The path starts with a shelf and a number; a side that is unset was not there."""

    path: tuple[str, ...]
    before: Any = UNSET
    after: Any = UNSET

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before)

    def overlaps(self, other: "Change") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted(before.keys() | after.keys()):
            yield from differences(before.get(key, UNSET), after.get(key, UNSET), (*path, key))
    else:
        yield Change(path, before, after)


class Conflict(Exception):
    """A change cannot be applied, because the value is no longer the one that it starts from."""

    def __init__(self, change: Change, found: Any = UNSET) -> None:
        self.change = change
        self.found = found


def patched(value: Any, change: Change, path: Iterable[str]) -> Any:
    """A copy of `value` with the change made at `path` inside it."""
    steps = iter(path)
    key = next(steps, None)
    if key is None:
        if value != change.before:
            raise Conflict(change, value)
        return change.after
    if not isinstance(value, dict):
        raise Conflict(change)
    result = {**value, key: patched(value.get(key, UNSET), change, steps)}
    if result[key] is UNSET:
        del result[key]
    return result


class Shelf(MutableMapping[int, State], Generic[State]):
    """Numbered things of one sort. Each is read from its document when first used, so a big battle stays cheap."""

    def __init__(
        self,
        name: str,
        read: Callable[[Document], State],
        stored: Mapping[int, Document],
        prepare: Callable[[State], None] = lambda state: None,
    ) -> None:
        """`prepare` is called on each thing as it is opened or put on the shelf."""
        self.name = name
        self.stored = stored
        self.opened: dict[int, State] = {}
        self._read = read
        self._prepare = prepare
        self._numbers = dict.fromkeys(sorted(stored))

    def __getitem__(self, number: int) -> State:
        if number not in self.opened:
            if number not in self._numbers:
                raise KeyError(number)
            self[number] = self.as_stored(number)
        return self.opened[number]

    def __setitem__(self, number: int, state: State) -> None:
        self._prepare(state)
        self._numbers[number] = None
        self.opened[number] = state

    def __delitem__(self, number: int) -> None:
        del self._numbers[number]
        self.opened.pop(number, None)

    def __contains__(self, number: object) -> bool:
        return number in self._numbers

    def __iter__(self) -> Iterator[int]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def as_stored(self, number: int) -> State:
        return self._read(self.stored[number])

    def peek(self, number: int) -> State:
        """For reading only. It leaves the thing unopened, so that it is neither checked nor written."""
        return self.opened[number] if number in self.opened else self.as_stored(number)

    def edits(self) -> dict[int, Document | None]:
        """The new document of everything that changed, and None for what was removed."""
        removed: dict[int, Document | None] = dict.fromkeys(self.stored.keys() - self._numbers.keys())
        documents = ((number, document_of(state)) for number, state in sorted(self.opened.items()))
        return removed | {number: document for number, document in documents if document != self.stored.get(number)}

    def changes(self) -> Iterator[Change]:
        for number, document in self.edits().items():
            # Reading the old document again gives it any fields that have been added since it was stored.
            before = document_of(self.as_stored(number)) if number in self.stored else UNSET
            yield from differences(before, document or UNSET, (self.name, str(number)))

    def apply(self, number: int, changes: Iterable[Change]) -> None:
        """Make changes to one thing. Raises `Conflict` if it does not hold what they start from."""
        document = document_of(self[number]) if number in self else UNSET
        for change in changes:
            try:
                document = patched(document, change, change.path[2:])
            except Conflict as conflict:
                if not self._means_the_same(document, change, conflict.found):
                    raise
                document = patched(document, Change(change.path, conflict.found, change.after), change.path[2:])
        if document is UNSET:
            del self[number]
        else:
            self[number] = self._read(document)

    def _means_the_same(self, document: Any, change: Change, found: Any) -> bool:
        """A stored change lacks the fields that have been added since, which is the same as having their defaults."""
        if not isinstance(found, dict | list) or type(found) is not type(change.before):
            return False
        as_stored = patched(document, Change(change.path, found, change.before), change.path[2:])
        return document_of(self._read(as_stored)) == document_of(self._read(document))
