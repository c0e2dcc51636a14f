"""What can happen where pilots have careers. See `moves.py`."""

from msgspec import structs

from rules.campaign.careers.book import presets_for
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading
from tabletop.catalog.search import key_of
from tests.campaign.forms import Form
from tests.fuzz import moves
from tests.fuzz.moves import GM
from tests.fuzz.whole_game import FORCES


def _any_unit(game):
    units = list(game.table().units.values())
    return game.random.choice(units) if units else None


def choose_careers(game, battle):
    preset = game.random.choice(list(presets_for(game.table().game)))
    game.post(GM, game.address(None, "careers/"), {"order": "use_careers", "preset": preset})


def change_a_figure(game, battle):
    address = game.address(None, "careers/")
    fields = Form(game.get(GM, address)).fields | {"book.most_each": game.random.choice([50, 400])}
    game.post(GM, address, fields | {"order": "set_career_rules"})


def begin_a_career(game, battle):
    if unit := _any_unit(game):
        fields = {"order": "begin_career", "unit": unit.number, "name": game.random.choice(["Zoë", "<b>&", "{name}"])}
        game.post(game.commander(unit.force), game.address(None, f"forces/{unit.force}/"), fields)


def hire_with_a_career(game, battle):
    force = game.random.choice(FORCES)
    fields = {"order": "hire_pilot", "force": force, "name": "Cy", "career": 150}
    game.post(game.commander(force), game.address(None, f"forces/{force}/"), fields)


def tap_on_a_pilot(game, battle):
    """Train, learn, meet a fate or take another insignia."""
    units = [unit for unit in game.table().units.values() if unit.pilot.career and not (unit.hidden or unit.retired)]
    if not units:
        return
    unit = game.random.choice(units)
    viewer = game.commander(unit.force)
    address = game.address(None, f"forces/{unit.force}/pilot/?seat=unit:{unit.number}")
    order = game.random.choice(["spend_earnings", "spend_earnings", "set_fate", "set_insignia"])
    if controls := [fields for fields in game.controls(viewer, address) if fields.get("order") == order]:
        game.post(viewer, address, game.any_of(controls))
        moves.reply_to_dice(game, None, "roll_rest")


def refit(game, battle):
    unit = _any_unit(game)
    if unit is None or unit.retired:
        return
    variant = structs.replace(unit.design, model=game.random.choice(["X", "<b>&"]), mul_id=None)
    import_readings([Reading("variant", [variant])], game.campaign)
    fields = {"design": key_of(variant), "price": game.random.choice([None, 0, 75])}
    game.post(GM, game.address(None, f"refit/{unit.number}/"), fields)


def read_the_chronicle(game, battle):
    text = game.get(GM, game.address(None, "chronicle.html"))
    assert "<b>&" not in text


def check_the_earnings(game):
    """No pilot has spent more than they were given."""
    table = game.table()
    pilots = [unit.pilot for unit in table.units.values()]
    pilots += [pilot for force in table.forces.values() for pilot in force.spare_pilots + force.hidden_pilots]
    for career in (pilot.career for pilot in pilots if pilot.career):
        assert career.points + career.spent == 150 + sum(career.earned.values()), game.posts


BETWEEN_BATTLES = moves.BETWEEN_BATTLES | {
    begin_a_career: 3,
    hire_with_a_career: 1,
    tap_on_a_pilot: 8,
    refit: 4,
    change_a_figure: 1,
}
