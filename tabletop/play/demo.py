"""A sample campaign, played into its second turn through the same door as any other."""

from rules.campaign.orders.books import BeginCampaign
from rules.campaign.orders.muster import SetPilot
from rules.classic.orders.fire import Fire
from rules.classic.orders.turn import Move
from rules.classic.weapons.form import plan_attack
from rules.classic.weapons.situation import Choice, Situation
from rules.core.order import Order
from rules.core.orders.turn import EndTurn
from tabletop.models import Campaign
from tabletop.play import door
from tabletop.play.ready_made import READY_MADE
from tabletop.storage import store

PILOTS = (
    "Imani Okoro",
    "Dace Lindqvist",
    "Ren Abara",
    "Pia Marlowe",
    "Osk Varga",
    "Mei Tarrant",
    "Jo Quill",
    "Tam Rusk",
)
OPENING_RANGE = 9


def make_demo() -> Campaign:
    campaign = READY_MADE["lance"].start()

    def give(order: Order) -> None:
        door.give(campaign, 1, order)

    door.give(campaign, None, BeginCampaign(name="The Marlowe Contract"))
    for number, name in enumerate(PILOTS, 1):
        give(SetPilot(unit=number, name=name))
        give(Move(unit=number, mode="walked", hexes=2))
    for number in range(1, len(PILOTS) + 1):
        opposite = (number + 3) % len(PILOTS) + 1
        volley = Fire(unit=number, target=opposite, situation=Situation(range=OPENING_RANGE, arc="front"))
        offers = plan_attack(volley.attack(store.load(campaign, 1).table)).offers
        volley.weapons = [Choice(mount=offer.mount) for offer in offers if offer.ticked]
        if volley.weapons:
            give(volley)
    give(EndTurn())
    return campaign
