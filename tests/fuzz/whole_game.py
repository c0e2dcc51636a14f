"""A campaign played at random through its pages, from an empty muster on, and what must always hold of it."""

import re
from collections import Counter
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from rules.core.dice import AskingDice, Dice
from tabletop.models import Battle, Campaign
from tabletop.play import access
from tabletop.storage.ledger import balances
from tests.benchmarks.browser import Controls
from tests.campaign.forms import page
from tests.factories import GameFactory, battle_path
from tests.fuzz.devices import Device
from tests.fuzz.games import text_of
from tests.played import table_of

FORCES = 1, 2
REPEATED = 0.2  # the share of posts that are sent twice
FROM_AN_OPEN_PAGE = {"Tabletop-Shown": ""}
BALANCE = re.compile(r"(−?[\d,]+)\N{NO-BREAK SPACE}SP")


def first_sum(html):
    return int(BALANCE.search(unescape(html))[1].replace("−", "-").replace(",", ""))


class Clients(dict):
    """By viewer. Each is let in when first asked for, since a track may raise a new force."""

    def __init__(self, campaign):
        self.campaign = campaign

    def __missing__(self, viewer):
        self[viewer] = Device(self.campaign, viewer).client
        return self[viewer]


class WholeGame:
    def __init__(self, game, random, monkeypatch):
        self.game, self.random = game, random
        self.campaign = GameFactory(game=game)
        self.clients = Clients(self.campaign)
        self.accepted = Counter()  # by the name of the move
        self.move, self.posts = "", 0
        usual_throw = Dice.throw
        monkeypatch.setattr(
            Dice,
            "throw",
            lambda dice, roll: self._throw(roll) if isinstance(dice, AskingDice) else usual_throw(dice, roll),
        )

    def _throw(self, roll):
        roll.faces = tuple(self.random.randint(1, roll.sides) for _ in range(roll.count))
        roll.total = sum(roll.faces)

    def play(self, moves, battle=None):
        """One of `moves`, which are weighted."""
        [move] = self.random.choices(list(moves), list(moves.values()))
        self.make(move, battle)

    def make(self, move, battle=None, **choices):
        outer, self.move = self.move, move.__name__
        move(self, battle, **choices)
        self.move = outer

    def table(self, battle=None):
        return table_of(self.campaign, battle)

    def battles_under_way(self):
        return sorted(Battle.objects.filter(campaign=self.campaign, over=False).values_list("number", flat=True))

    def commander(self, force):
        return self.random.choice([access.GM, access.player(force), access.player(force)])

    def address(self, battle, route):
        return page(self.campaign, route) if battle is None else battle_path(self.campaign, route, battle)

    def get(self, viewer, address):
        response = self.clients[viewer].get(address)
        assert response.status_code < 500, address
        return text_of(response)

    def controls(self, viewer, address):
        """The fields that each control on the page would post."""
        return [fields for _, fields in Controls(self.get(viewer, address)).posts()]

    def any_of(self, controls):
        """Each sort is as likely as any other, though a sheet has thirty controls for heat and one to fire."""
        sorts = {}
        for fields in controls:
            sorts.setdefault(str(fields.get("order", sorted(fields))), []).append(fields)
        return self.random.choice(sorts[self.random.choice(sorted(sorts))])

    def post(self, viewer, address, fields):
        """Whether it was accepted. A refusal changes nothing, nor does a post that is sent again; a quote is kept."""
        self.posts += 1
        fields = {name: value for name, value in fields.items() if value is not None} | {"key": f"post{self.posts}"}
        where = self.posts, self.move, viewer, address, fields
        before, funds = self._state(), self.balances(viewer).total()
        response = self.clients[viewer].post(address, fields, headers=FROM_AN_OPEN_PAGE)
        after, is_accepted = self._state(), response.status_code == 200
        assert response.status_code in (200, 403, 409, 422), where
        assert is_accepted or after == before, where
        if is_accepted and "quoted" in fields:
            assert self.balances(viewer).total() == funds + int(fields["quoted"]), where
        if self.random.random() < REPEATED:
            assert self.clients[viewer].post(address, fields, headers=FROM_AN_OPEN_PAGE).status_code < 500, where
            assert not is_accepted or self._state() == after, where
        self.accepted[self.move] += after != before
        return is_accepted

    def _state(self):
        campaign = self.campaign
        waiting = campaign.pending_orders.order_by("id").values_list("key", "answers_json")
        return list(campaign.actions.order_by("number").values_list("undone")), campaign.ledger.count(), list(waiting)

    def balances(self, viewer):
        return balances(self.campaign, with_hidden=viewer.is_gm)

    def check_the_books(self):
        """A balance is the sum of its ledger, and of what the actions that stand have paid."""
        paid = Counter()
        for action in self.campaign.actions.filter(undone=False):
            for payment in action.payments:
                paid[payment.force] += payment.amount
        assert self.balances(access.GM) == paid
        for force in FORCES:
            lines = self.campaign.ledger.filter(force__number=force)
            for viewer, seen in (access.GM, lines), (access.player(force), lines.exclude(unit__hidden=True)):
                shown = first_sum(self.get(viewer, page(self.campaign, f"forces/{force}/")).partition("<main")[2])
                assert shown == sum(line.amount for line in seen)

    def check_the_export_imports(self):
        exported = self.get(access.GM, page(self.campaign, "export/"))
        client = Device(self.campaign, access.SPECTATOR).client
        response = client.post("/import/", {"file": SimpleUploadedFile("campaign.json", exported.encode())})
        copy = Campaign.objects.latest("id")
        assert copy != self.campaign, text_of(response)
        assert text_of(Device(copy, access.GM).client.get(page(copy, "export/"))) == exported
