import factory

from rules.registry import GAMES
from tabletop.models import Campaign
from tabletop.play import access
from tabletop.play.new_game import start_game


class GameFactory(factory.django.DjangoModelFactory):
    """A campaign with battle 1 in its attack phase. Units are numbered from 1: all of `blue`, then `green`."""

    class Meta:
        model = Campaign

    game = "classic"
    name = factory.Sequence("Battle {}".format)
    blue = ()
    green = ()

    @classmethod
    def _create(cls, model_class, game, name, blue, green):
        sides = [("Blue force", blue), ("Green force", green)]
        return start_game(game, name, sides, phase=GAMES[game].attack_phase)


def link_path(campaign, viewer=access.GM):
    return f"/join/{access.link_for(campaign, viewer).key}"


def battle_path(campaign, page="", battle=1):
    return f"/c/{campaign.slug}/b/{battle}/{page}"
