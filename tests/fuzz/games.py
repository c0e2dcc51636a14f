"""Games with every kind of unit in them, and the checks that any input must pass."""

from urllib.parse import urlencode

from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter, starter_designs
from tabletop.models import Action, Campaign, LedgerLine, Unit
from tabletop.play.archive import save_campaign
from tests.benchmarks.browser import every_address
from tests.factories import GameFactory
from tests.played import give

SLOW_PAGES = ("/odds/", "/estimates/")


def designs_for(game):
    """Eight: a 'Mech first, and then one of each type that the starter units have."""
    if game == "asl":
        return []
    of_each_type = {design.type_name: design for design in starter_designs() if design.game == game}
    mechs = [starter(name, game) for name in ("Atlas AS7-D", "Timber Wolf Prime")]
    return [*mechs, *of_each_type.values(), *mechs * 3][:8]


def under_way(game):
    designs = designs_for(game)
    campaign = GameFactory(game=game, blue=designs[::2], green=designs[1::2])
    if game != "asl":
        give(campaign, "begin_campaign")
        give(campaign, "area_damage", 1, units=[1, 2, 3], points=2)
    return campaign


def addresses_of(campaign, **where):
    return every_address(f"/c/{campaign.slug}/", **where)


def text_of(response):
    return response.getvalue().decode()


def _stored():
    stamps = set(Unit.objects.values_list("stamp"))
    return (
        set(Campaign.objects.values_list("id", "version")),
        stamps,
        Action.objects.count(),
        LedgerLine.objects.count(),
    )


def send(client, method, path, fields):
    """The answer must be a page or a refusal, and a refusal must change nothing. The client raises on a 500."""
    before, form = _stored(), urlencode(fields, doseq=True)
    try:
        if method == "GET":
            response = client.get(f"{path}?{form}")
        else:
            response = client.post(path, form, content_type="application/x-www-form-urlencoded")
        assert response.status_code < 500
        assert response.status_code < 400 or _stored() == before
    except Exception as error:
        error.add_note(f"{method} {path} {form:.1000}")
        raise
    return response


def check_pages_open(client, campaign, number=1):
    for path in addresses_of(campaign, number=number).values():
        if campaign.slug in path and not path.endswith(SLOW_PAGES):
            response = client.get(path)
            assert response.status_code < 500, path
            response.getvalue()


def check_it_exports(campaign):
    read_campaign(b"".join(write_campaign(save_campaign(campaign))))
