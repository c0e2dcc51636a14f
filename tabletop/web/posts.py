"""What can be posted to any page of a game: an order, an answer to awaited dice, a correction or an undo.

A page posts to its own address and is answered with what has changed on it, so a view only has to show the table.
"""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.seats import place_in
from rules.registry import read_order
from tabletop.play import door, sitting
from tabletop.play.undo import correct_last_roll, set_undone
from tabletop.web.forms import Form, nested
from tabletop.web.visit import Visit


class DiceReply(Struct):
    dice: Literal["answer", "hits", "rest_missed", "back", "take_over", "roll_rest", "cancel", "cancel_others"]
    pending: str
    step: int
    numbers: Annotated[str, Meta(pattern=r"^[0-9\s,]*$", max_length=500)] = ""


class Undo(Struct):
    action: Annotated[int, Meta(ge=1, lt=2**31)]
    undone: bool


class Correction(Struct):
    correct: Annotated[int, Meta(ge=1, lt=2**31)]  # the action whose last real die was misread


class Sitting(Struct):
    sit_force: Annotated[int, Meta(ge=1, lt=2**31)]
    sit_seat: Annotated[int, Meta(ge=0, lt=2**31)]


def changes_seat(visit: Visit) -> bool:
    """Carry out a post by which people who share a device take turns at it, or stop sharing. Says if it was one."""
    request, slug = visit.request, visit.campaign.slug
    if "sit_force" in request.POST:
        chosen = Form(Sitting, request.POST).valid()
        force = visit.table.force(chosen.sit_force)
        sitting.sit(request, slug, place_in(force, chosen.sit_seat))
        return True
    if "sit_alone" in request.POST and visit.place:
        sitting.sit_alone(request, slug, visit.place)
        return True
    return False


def carry_out_post(visit: Visit) -> None:
    """A post that is none of these is left to the view, which builds its own order and calls `visit.give`."""
    if not visit.viewer.plays:
        raise door.Forbidden("A spectator's link only reads.")
    fields = nested(visit.request.POST)
    fields.pop("key", None)
    if "order" in fields:
        order = read_order(fields, visit.campaign.game)
        if not order.from_pages:
            raise door.Forbidden("That order cannot be sent from a page.")
        visit.give(order)
    elif "pending" in fields:
        reply = Form(DiceReply, fields).valid()
        numbers = [int(number) for number in re.findall(r"[0-9]+", reply.numbers)]
        tap = visit.request.POST.get("key", "")[:40]
        visit.outcome = door.reply(visit.campaign, visit.viewer, reply.pending, reply.step, reply.dice, numbers, tap)
    elif "undone" in fields:
        undo = Form(Undo, fields).valid()
        visit.outcome = set_undone(visit.campaign, visit.viewer, undo.action, undo.undone)
    elif "correct" in fields:
        visit.outcome = correct_last_roll(visit.campaign, visit.viewer, Form(Correction, fields).valid().correct)
