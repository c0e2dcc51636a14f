"""`GameFactory` makes a whole game. The others make one row each, with whatever it must belong to."""

import factory
from django.utils import timezone
from factory import LazyAttribute, LazyFunction, SelfAttribute, Sequence, SubFactory, Trait
from factory.django import DjangoModelFactory

from rules.classic.movement import STATIONARY
from rules.core.log import Destroyed
from rules.core.pace import Pace
from rules.registry import GAMES, new_unit
from tabletop.catalog.starter import starter
from tabletop.models import Action, Battle, Campaign, Force, LedgerLine, Link, Roll, Unit
from tabletop.models.actions import as_json
from tabletop.play import access
from tabletop.play.new_game import start_game
from tabletop.storage import store
from tabletop.storage.database import writing


class GameFactory(DjangoModelFactory):
    """A campaign with battle 1 in its attack phase. Units are numbered from 1: all of `blue`, then `green`."""

    class Meta:
        model = Campaign

    game = "classic"
    name = Sequence("Battle {}".format)
    blue = ()
    green = ()
    pace = Pace.EVERY_PHASE

    @classmethod
    def _create(cls, model_class, game, name, blue, green, pace):
        sides = [("Blue force", blue), ("Green force", green)]
        return start_game(game, name, sides, phase=GAMES[game].attack_phase, pace=pace)


def standing_still(campaign):
    """Record that no unit of a new Classic battle moved, with nothing in the log. Returns the campaign."""
    with writing():
        loaded = store.load(campaign, 1)
        for unit in loaded.table.fielded():
            unit.movement = STATIONARY
        store.save(campaign, loaded)
    return campaign


def next_in(model):
    """The number after the campaign's last, as in play."""
    return LazyAttribute(lambda row: model._base_manager.filter(campaign=row.campaign).count() + 1)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    game = "classic"
    name = Sequence("Campaign {}".format)


class ForceFactory(DjangoModelFactory):
    class Meta:
        model = Force

    campaign = SubFactory(CampaignFactory)
    number = next_in(Force)
    name = LazyAttribute(lambda force: f"Force {force.number}")


class BattleFactory(DjangoModelFactory):
    class Meta:
        model = Battle

    class Params:
        won = Trait(over=True, winner=SubFactory(ForceFactory, campaign=SelfAttribute("..campaign")))

    campaign = SubFactory(CampaignFactory)
    number = next_in(Battle)
    name = LazyAttribute(lambda battle: f"Battle {battle.number}")
    phase = LazyAttribute(lambda battle: GAMES[battle.campaign.game].attack_phase)


class UnitFactory(DjangoModelFactory):
    """An undamaged unit with its whole sheet. `design` names a starter unit."""

    class Meta:
        model = Unit

    class Params:
        fielded = Trait(battle=SubFactory(BattleFactory, campaign=SelfAttribute("..force.campaign")))

    force = SubFactory(ForceFactory)
    battle = None
    design = "Atlas AS7-D"
    hidden = False
    retired = False

    @classmethod
    def _create(cls, model_class, force, battle, design, hidden, retired):
        campaign = force.campaign
        loaded = store.load(campaign, with_roster=True)
        number = loaded.table.next_number(loaded.table.units)
        unit = new_unit(starter(design, campaign.game), number, force.number, battle and battle.number)
        unit.hidden, unit.retired = hidden, retired
        loaded.table.units[number] = unit
        store.save(campaign, loaded)
        return campaign.units.get(number=number)


class LinkFactory(DjangoModelFactory):
    class Meta:
        model = Link

    class Params:
        player = Trait(role=Link.Role.PLAYER, force=SubFactory(ForceFactory, campaign=SelfAttribute("..campaign")))

    campaign = SubFactory(CampaignFactory)
    role = Link.Role.GM


class ActionFactory(DjangoModelFactory):
    """An entry in the log that changed nothing. `units` are those that it involves."""

    class Meta:
        model = Action
        skip_postgeneration_save = True

    class Params:
        by_a_player = Trait(given_by=SubFactory(ForceFactory, campaign=SelfAttribute("..campaign")))

    campaign = SubFactory(CampaignFactory)
    number = next_in(Action)
    key = Sequence("key {}".format)
    time = LazyFunction(timezone.now)
    order_json = '{"order":"end_phase"}'
    events_json = as_json([Destroyed(1, "a test")])
    changes_json = "[]"

    @factory.post_generation
    def units(self, create, units):
        if units:
            self.units.set(units)


class RollFactory(DjangoModelFactory):
    class Meta:
        model = Roll

    class Params:
        head_hit = Trait(kind="location", purpose="hit location", target=None, faces=[6, 6], effect="head")

    action = SubFactory(ActionFactory)
    kind = "to_hit"
    purpose = "Medium Laser to hit"
    target = 7
    faces = [3, 4]
    total = LazyAttribute(lambda roll: sum(roll.faces))
    effect = "hit"


class LedgerLineFactory(DjangoModelFactory):
    class Meta:
        model = LedgerLine

    force = SubFactory(ForceFactory)
    campaign = SelfAttribute("force.campaign")
    action = SubFactory(ActionFactory, campaign=SelfAttribute("..campaign"))
    amount = 100
    reason = "Pay"


def link_path(campaign, viewer=access.GM):
    return f"/join/{access.link_for(campaign, viewer).key}"


def battle_path(campaign, page="", battle=1):
    return f"/c/{campaign.slug}/b/{battle}/{page}"
