"""Telling a player what has just hit their units."""

import json
import re
from itertools import islice, takewhile

from django.http import HttpResponseBase

from rules.core import log
from tabletop.models import Action
from tabletop.play.story import Story
from tabletop.web.visit import Visit

MOST_ACTIONS = 30  # looked through, after a long sleep
MOST_NOTICES = 2
MOST_CONSEQUENCES = 3
LONGEST_NOTICE = 250  # notices travel in a header


def latest_action(visit: Visit) -> int:
    number: int = visit.campaign.counters.get("action", 0)
    return number


def add_news(visit: Visit, response: HttpResponseBase) -> None:
    """A player's page says which action it last heard of, and is told what has hit their units since."""
    heard = visit.request.headers.get("Tabletop-Heard", "")
    if re.fullmatch("[0-9]{1,9}", heard):
        notices = _notices_since(visit, int(heard))
        response["Tabletop-News"] = json.dumps({"heard": latest_action(visit), "notices": notices})


def _notices_since(visit: Visit, heard: int) -> list[str]:
    """What others have done to the viewer's own units after action number `heard`, oldest first."""
    force = visit.viewer.force
    if isinstance(visit.outcome, Action) and visit.outcome.number == heard + 1:
        heard += 1  # the viewer's own, which this request gave
    if force is None or visit.battle is None or latest_action(visit) <= heard:
        return []
    since = takewhile(lambda story: story.action.number > heard, visit.lately())
    stories = islice((story for story in since if not story.action.undone), MOST_ACTIONS)
    own = {unit.number for unit in visit.own_units()}
    notices = [_notice(story, own) for story in stories if not visit.viewer.answers_for(story.action)]
    newest = [notice for notice in notices if notice][:MOST_NOTICES]
    return list(reversed(newest))


def _notice(story: Story, own: set[int]) -> str:
    """The title, and then what it cost. The title has named its target, so the rest calls it "it"."""
    title, *rest = story.entries
    target = getattr(title, "target", 0)
    names = {**story.names, target: "it"}
    damage = [f"{names[unit]} takes {places.total()} damage" for unit, places in story.damage.items() if unit in own]
    harm = [
        entry
        for entry in rest
        if isinstance(entry, log.UnitEvent)
        and entry.unit in own
        and entry.tone in ("bad", "warning")
        and not isinstance(entry, log.Damage)
    ]
    losses = [event for event in harm if isinstance(event, log.Destroyed)]
    worst = sorted(losses or harm, key=lambda event: event.tone != "bad")
    effects = [*damage, *(event.sentence(names) for event in worst[:MOST_CONSEQUENCES])]
    if not effects and target not in own:
        return ""
    notice = " ".join(f"{text[0].upper()}{text[1:]}." for text in (story.title, *(effects or ["no damage"])))
    return notice if len(notice) <= LONGEST_NOTICE else f"{notice[:LONGEST_NOTICE]}…"
