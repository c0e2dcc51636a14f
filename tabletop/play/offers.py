"""Which lines of the log offer Undo, Redo or Correct: those on which it would work.

Most are settled from the table that the page has loaded anyway. The rest are tried on one that is never saved.
"""

from datetime import datetime

from rules.core.documents import Change, Conflict, Document, document_of, patched
from rules.core.errors import Refused
from rules.core.log import Roll
from rules.core.pace import Pace
from rules.core.seats import place_in, real_rolls_of, thrower_of
from rules.core.table import Table
from tabletop.models import Action, Campaign
from tabletop.play import endings, topics, undo
from tabletop.play.access import Viewer
from tabletop.play.story import Sight, stories_of
from tabletop.play.topics import Topic
from tabletop.play.waiting import last_entry
from tabletop.storage.caches import Recent
from tabletop.storage.history import pending_orders
from tabletop.storage.versions import once_a_version

LOOKS_PAST = 20  # actions that may be hidden from the viewer

_changes_by_action: Recent[tuple[int, str, datetime], list[Change]] = Recent(500)
_verdicts: Recent[tuple[str, int, Viewer, int], bool] = Recent(2000)


class Offers:
    """For one page. It must follow `depends_on`, which gathers the topics that could change an answer."""

    def __init__(self, campaign: Campaign, viewer: Viewer, table: Table, sight: Sight) -> None:
        self.campaign, self.viewer, self.table, self.sight = campaign, viewer, table, sight
        self.depends_on: set[Topic] = set()
        self._shelves = {shelf.name: shelf for shelf in table.shelves}
        self._documents: dict[tuple[str, ...], Document] = {}

    def may_undo(self, action: Action) -> bool:
        """Or redo, if it is undone."""
        if self.viewer.plays and not action.undone and endings.came_by_itself(action):
            return self._ending_taken_back_by(action) is not None
        if not self.viewer.answers_for(action):
            return False
        if self.viewer.force:
            self.depends_on.add(topics.orders(self.viewer.force))
            if action.number < self._latest_by(self.viewer.force):
                return False
        return self._would_open_its_phase(action) or self._would_work(action)

    def may_correct(self, action: Action) -> bool:
        thrown = None if action.undone else action.thrown
        last = last_entry(thrown.answers, self.viewer) if thrown else None
        if thrown is None or last is None:
            return False
        is_in_time = undo.clock_of(self.table) == (action.turn, action.phase) or undo.moves_the_clock(_changes(action))
        if not self._still_throws(action, thrown.answers[last]):
            return False
        if endings.came_by_itself(action):
            return self.may_undo(action)
        return self._would_open_its_phase(action) or (is_in_time and self._would_work(action))

    def _still_throws(self, action: Action, roll: Roll) -> bool:
        """Whether the roll was the viewer's own, and its player has not gone back to the app's dice."""
        stand_ins = {action.giver: action.seat} if action.giver else {}
        thrower = thrower_of(self.table, roll, stand_ins)
        if thrower is None:
            return False
        force = self.table.forces[thrower.force]
        is_own = self.viewer.is_gm or thrower == place_in(force, self.viewer.seat)
        return is_own and real_rolls_of(force, thrower.seat) is not None

    def _ending_taken_back_by(self, action: Action) -> Action | None:
        """The end of a phase that came by itself, if it is this action or would be undone with it.

        What is hidden from the viewer has no part in the answer, though it can still stand in the way.
        """
        campaign, battle = self.campaign, self.table.battle_number
        if battle is None or self.table.battle.pace is not Pace.APP or self.table.battle.over:
            return None
        if action.undone or undo.clock_of(self.table) == (action.turn, action.phase):
            return None
        ending = once_a_version(campaign, ("ending", battle), lambda: endings.latest_ending(campaign, battle))
        if ending is None or not (action.number == ending.number or endings.led_to(action, ending, campaign.game)):
            return None
        self.depends_on.add(topics.battle(battle))
        since = once_a_version(campaign, ("since", battle), lambda: list(endings.played_since(ending)[:LOOKS_PAST]))
        if any(stories_of(since, self.sight, with_rolls=False)):
            return None
        return (
            None if once_a_version(campaign, ("pending", battle), lambda: pending_orders(campaign, battle)) else ending
        )

    def _would_open_its_phase(self, action: Action) -> bool:
        ending = self._ending_taken_back_by(action)
        if ending is None or self.sight.hidden_in(action):
            return False
        documents: dict[tuple[str, ...], Document] = {}
        for change in filter(self._is_in_view, [*_changes(ending), *_changes(action)]):
            subject = change.path[:2]
            document = documents.get(subject) or self._document(subject)
            try:
                documents[subject] = patched(document, change.reversed(), change.path[2:])
            except Conflict:
                return False
        return True

    def _latest_by(self, force: int) -> int:
        def read() -> int:
            standing = self.campaign.actions.filter(given_by__number=force, seat=self.viewer.seat, undone=False)
            return standing.order_by("-number").values_list("number", flat=True).first() or 0

        return once_a_version(self.campaign, ("latest", force, self.viewer.seat), read)

    def _would_work(self, action: Action) -> bool:
        if self.sight.hidden_in(action):  # the answer would tell of a hidden sheet
            return False
        changes = _changes(action) if action.undone else [change.reversed() for change in _changes(action)]
        question = self.campaign.slug, self.campaign.version, self.viewer, action.number
        verdict = _verdicts.get(question)
        if verdict is None:
            verdict = _verdicts[question] = self._judge(action, changes)
        self.depends_on |= self._topics(changes, verdict)
        return verdict

    def _topics(self, changes: list[Change], verdict: bool) -> set[Topic]:
        """A change to anything but a unit touches every page, and an undo touches all of the GM's."""
        if undo.moves_the_clock(changes):
            return {topics.PLAY} if verdict else set()
        if not all(map(self._is_in_view, changes)):
            return {topics.PLAY}
        return {topics.unit(int(change.path[1])) for change in changes if change.path[0] == "unit"}

    def _judge(self, action: Action, changes: list[Change]) -> bool:
        in_view = list(filter(self._is_in_view, changes))
        if not all(map(self._stands, in_view)):
            return False
        try:
            undo.check_reversal(action, changes, self.viewer, self.table)
            if len(in_view) < len(changes):
                undo.apply_soundly(changes, undo.load_for(self.campaign, self.table.battle_number, changes).table)
        except (Conflict, Refused):
            return False
        return True

    def _is_in_view(self, change: Change) -> bool:
        """Whether the page's table is enough to judge it by. A finished battle's holds only copies of the sheets."""
        shelf, number, *field = change.path
        if int(number) not in self._shelves[shelf].stored:
            return False
        if shelf == "unit":
            return self.table.battle_number is None or not self.table.battle.over
        return bool(field) and field != ["over"]

    def _document(self, subject: tuple[str, ...]) -> Document:
        if subject not in self._documents:
            shelf, number = subject
            self._documents[subject] = document_of(self._shelves[shelf].as_stored(int(number)))
        return self._documents[subject]

    def _stands(self, change: Change) -> bool:
        try:
            patched(self._document(change.path[:2]), change, change.path[2:])
        except Conflict:
            return False
        return True


def _changes(action: Action) -> list[Change]:
    """They never change, and a page's query leaves them out, so the latest are kept and shared."""
    identity = action.id, action.key, action.time
    changes = _changes_by_action.get(identity)
    if changes is None:
        changes = _changes_by_action[identity] = action.changes
    return changes
