"""Small availability tables and catalogues for tests."""

from io import BytesIO

from rules.alpha_strike.design import CardDesign
from tabletop.catalog.availability.importing import import_tables
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.formats.units import files_in
from tabletop.catalog.search import Index, Listing
from tests.units.files import zipped

LETTERS = "<ratingLevels>F,D,C,B,A</ratingLevels>"
CLAN_RATINGS = "<ratingLevels>Provisional Garrison,Solahma,Second Line,Front Line,Keshik</ratingLevels>"


def faction(key, name, parents="", more=LETTERS, clan="false"):
    return f"<faction key='{key}' name='{name}' clan='{clan}'>{more}<parentFaction>{parents}</parentFaction></faction>"


FACTIONS = "\n".join(
    [
        "<factions>",
        faction("IS", "Inner Sphere"),
        faction("FS", "Federated Suns", "IS"),
        faction("LA", "Lyran Commonwealth", "IS", f"{LETTERS}<nameChange year='3058'>Lyran Alliance</nameChange>"),
        faction("DC", "Draconis Combine", "IS"),
        faction("CC", "Capellan Confederation", "IS"),
        faction("FWL", "Free Worlds League", "IS"),
        faction("MH", "Marian Hegemony"),
        faction("FC", "Federated Commonwealth", "FS,LA", f"{LETTERS}<years>3028-3057</years>"),
        faction("FS.DBG", "Davion Brigade of Guards", "FS", "<ratingLevels>A</ratingLevels>"),
        faction("CLAN", "Clans", "", CLAN_RATINGS, clan="true"),
        faction("CJF", "Clan Jade Falcon", "CLAN", CLAN_RATINGS, clan="true"),
        "</factions>",
    ]
)


def chassis(name, codes, models, unit_type="Mek", roles=""):
    lines = [f"<chassis name='{name}' unitType='{unit_type}'><availability>{codes}</availability>"]
    for model, its_codes in models.items():
        lines.append(f"<model name='{model}'><roles>{roles}</roles><availability>{its_codes}</availability></model>")
    return "\n".join([*lines, "</chassis>"])


def year_file(*units, factions=""):
    return "\n".join(["<ratgen>", f"<factions>{factions}</factions>", "<units>", *units, "</units>", "</ratgen>"])


def imported(files):
    """The tables, after importing these files in a zip."""
    import_tables(files_in("tables.zip", BytesIO(zipped(files))))
    return current_tables()


def tables_of(years):
    return imported({"factions.xml": FACTIONS} | {f"{year}.xml": text for year, text in years.items()})


def card(chassis, model, unit_type="BM", **fields):
    figures = {"size": 2, "move": '8"', "damage": "2/2/2", "armor": 4, "structure": 4, "tons": 50, "points": 25}
    return CardDesign(chassis=chassis, model=model, unit_type=unit_type, **figures | fields)


def index_of(*designs):
    return Index(Listing.of(design, "shared") for design in designs)
