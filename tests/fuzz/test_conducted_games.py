"""The random games of `test_hiding`, with phases that end by themselves."""

import pytest

from rules.core.phase import Phase
from tabletop.play import access, door
from tabletop.storage.history import pending_orders
from tests.fuzz.test_hiding import BLUE, GREEN, LURKER, ROUTES, Evening
from tests.played import table_of

STEPS = 45
ALWAYS_COMPARED = [route for route in ROUTES if route.endswith(("turn/", "display/"))]


class ConductedEvening(Evening):
    def act(self):
        table = table_of(self.campaign, 1)
        due = [unit for unit in table.game.yet_to_act(table) if not unit.hidden]
        if not due:
            self.say_done()
            return
        unit = self.random.choice(due)
        if table.battle.phase is Phase.MOVEMENT:
            fields = {"order": "move", "mode": "walked" if self.game == "classic" else "ground"}
        elif self.game == "classic":
            mount = self.random.choice(list(unit.design.weapons))
            fields = {"order": "fire", "weapons.0.mount": mount, "situation.range": self.random.randint(1, 3)}
        else:
            fields = {"order": "strike", "range": "short"}
        if fields["order"] != "move":
            fields["target"] = self.random.choice([4, 5, 6] if unit.force == 1 else [1, 2, 3])
        self.post(access.player(unit.force), "log/", unit=unit.number, **fields)

    def say_done(self):
        viewer = self.random.choice([BLUE, GREEN])
        self.post(viewer, "log/", order="done", force=viewer.force, seat=self.random.randint(0, 1))

    def undo(self):
        latest = self.campaign.actions.filter(undone=False).latest("number")
        self.post(self.random.choice([BLUE, GREEN]), "log/", action=latest.number, undone=True)

    def play(self):
        moves = {self.act: 10, self.say_done: 2, self.undo: 2, super().play: 4}
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.roll_for_everyone()

    def roll_for_everyone(self):
        """The app's own orders have random keys, which would tell the twins apart."""
        for twin in self.twins:
            self._thrown.clear()
            while waiting := pending_orders(twin.campaign, 1):
                door.reply(twin.campaign, access.GM, waiting[0].key, waiting[0].step, "roll_rest")


@pytest.mark.parametrize(("hiding", "declares", "seed"), [("set_hidden", False, 0), ("deploy_hidden", True, 1)])
@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_calls_keep_up_and_betray_nothing(game, hiding, declares, seed, random, tries, monkeypatch):
    evening = ConductedEvening(game, random, monkeypatch, hiding)
    evening.post(access.GM, "log/", order="set_pace", pace="app")
    evening.post(access.GM, "log/", order="set_declared_fire", on=declares)
    for _ in tries(STEPS):
        evening.play()
        evening.check_devices_keep_up()
        for route in ALWAYS_COMPARED:
            evening.check_nothing_is_betrayed(random.choice(evening.in_the_dark), route, LURKER)
    assert evening.campaign.actions.filter(order_json__contains="by_itself").exists()
