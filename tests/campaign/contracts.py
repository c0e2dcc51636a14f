"""A campaign under contract, and the taps that move it on."""

from tabletop.play import access
from tabletop.storage.ledger import balances
from tests.benchmarks.browser import Controls
from tests.campaign.forms import Form, page
from tests.played import give, table_of

BLUE, GREEN = access.player(1), access.player(2)


def tap(client, address, having, **changes):
    """Post the page's fields, with those of the first control that sends the field `having`."""
    html = client.get(address).text
    button = next(fields for _, fields in Controls(html).posts() if having in fields)
    own = {name: button[name] for name in (having, "confirm", "leaving", "quoted", "force") if name in button}
    form = Form(html).fields if "confirm" in own else {}
    return client.post(address, form | own | changes)


def offer(campaign, force=1, tracks="0 1 1", rival=None, **steps):
    give(
        campaign, "write_offer", force=force, employer="Hesperus", kind="Raid", tracks=tracks, steps=steps, rival=rival
    )
    return table_of(campaign).forces[force].offers[-1].number


def sign(client, campaign, number, force=1, query=""):
    return tap(client, page(campaign, f"forces/{force}/sign/?offer={number}{query}"), "confirm")


def settle(client, campaign, force=1, **changes):
    response = tap(client, page(campaign, f"forces/{force}/settle/"), "confirm", **changes)
    assert response.status_code == 200, response.text


def begin_track(client, campaign, query="scenario=", force=1):
    response = tap(client, page(campaign, f"forces/{force}/track/?{query}"), "confirm")
    assert response.status_code == 200, response.text
    return table_of(campaign).forces[force].contract.tracks[-1].battle


def balance(campaign, force=1):
    return balances(campaign, with_hidden=True)[force]
