"""Every address."""

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from tabletop.live.wrapper import STREAM_ROUTE
from tabletop.web import health, stream, valuing
from tabletop.web.alpha_strike import attack, card_form, cards
from tabletop.web.asl import calculator
from tabletop.web.campaign import archive, deployment, ledger, overview, settlement
from tabletop.web.careers import career, refit, rules_page
from tabletop.web.chronicle import views as chronicle
from tabletop.web.classic import fire, physical, sheet, under_fire
from tabletop.web.contracts import book_page, contract, paper, signing, track
from tabletop.web.formations import page as formations
from tabletop.web.help import views as help_views
from tabletop.web.lab import views as lab
from tabletop.web.moves import screen as moves
from tabletop.web.muster import force_list, generator, miniatures, muster, objective_form, saved_force
from tabletop.web.opponent import handing_over
from tabletop.web.opponent import screen as opponent
from tabletop.web.pilots import picker
from tabletop.web.printing import views as printing
from tabletop.web.scenario import briefing, editor
from tabletop.web.seats import joining, players
from tabletop.web.support import asset_form, strikes
from tabletop.web.table import conditions, dashboard, entry, home, house_rules, log, modifiers, report, share, this_turn


class CountConverter(IntConverter):
    regex = "[0-9]{1,9}"  # fits a database's integer


register_converter(CountConverter, "count")

# These show a battle's units and actions, or between battles, the campaign's.
battle_or_campaign_patterns = [
    path("sheets/<count:number>/", sheet.sheet, name="sheet"),
    path("pilots/<count:number>/", picker.pilot, name="pilot"),
    path("values/<count:number>/", valuing.value, name="value"),
    path("modifiers/", modifiers.modifiers, name="modifiers"),
    path("log/", log.log, name="log"),
    path("log/<count:number>/", log.every_die, name="every_die"),
    path("log.csv", report.log_csv, name="log_csv"),
    path("muster/", muster.muster, name="muster"),
    path("generate/", generator.generate, name="generate"),
    path("formations/<count:number>/", formations.formations, name="formations"),
    path("miniatures/", miniatures.miniatures, name="miniatures"),
    path("lists/", force_list.force_list, name="force_list"),
    path("lists/<count:number>.mul", force_list.mul, name="mul"),
    path("print/", printing.print_page, name="print"),
    path("join/", joining.join_force, name="join_force"),
    path("players/", players.players, name="players"),
    path("players/connected/", players.connected, name="connected"),
    path("share/", share.share, name="share"),
]

battle_patterns = [
    *battle_or_campaign_patterns,
    path("", entry.battle, name="battle"),
    path("units/", entry.units, name="units"),
    path("table/", dashboard.dashboard, name="dashboard"),
    path("display/", dashboard.display, name="display"),
    path("turn/", this_turn.this_turn, name="this_turn"),
    path("report/", report.report, name="report"),
    path("rules/", house_rules.house_rules, name="rules"),
    path("paper/", paper.paper, name="paper"),
    path("scenario/", briefing.scenario, name="scenario"),
    path("scenario/edit/", editor.edit_scenario, name="edit_scenario"),
    path("reinforce/", deployment.reinforce, name="reinforce"),
    path("move/", moves.move, name="move"),
    path("opponent/", opponent.opponent, name="opponent"),
    path("opponent/forces/", handing_over.automatic, name="automatic"),
    path("fire/<count:number>/", fire.fire, name="fire"),
    path("fire/<count:number>/odds/", fire.fire_odds, name="fire_odds"),
    path("physical/<count:number>/", physical.physical, name="physical"),
    path("under-fire/<count:number>/", under_fire.under_fire, name="under_fire"),
    path("cards/", cards.cards, name="cards"),
    path("cards/new/", card_form.card_form, name="card_form"),
    path("cards/new/points/", card_form.offered_points, name="card_points"),
    path("cards/<count:number>/", cards.card, name="card"),
    path("cards/<count:number>/attack/", attack.attack, name="card_attack"),
    path("cards/<count:number>/attack/odds/", attack.odds, name="card_odds"),
    path("saved/", saved_force.saved_force, name="saved_force"),
    path("strikes/", strikes.strikes, name="strikes"),
    path("conditions/", conditions.conditions, name="conditions"),
    path("objectives/new/", objective_form.objective_form, name="objective_form"),
    path("assets/new/", asset_form.asset_form, name="asset_form"),
    path("shots/", calculator.asl_log, name="asl_log"),
]

campaign_patterns = [
    *battle_or_campaign_patterns,
    path("", entry.arrive, name="enter"),
    path(STREAM_ROUTE, stream.stream, name="stream"),
    path("campaign/", overview.campaign, name="campaign"),
    path("forces/<count:number>/", overview.force, name="force"),
    path("forces/<count:number>/settle/", settlement.settlement, name="settlement"),
    path("forces/<count:number>/contracts/", contract.contract, name="contract"),
    path("forces/<count:number>/sign/", signing.sign, name="sign"),
    path("forces/<count:number>/track/", track.track, name="track"),
    path("contracts/", book_page.contract_rules, name="contract_rules"),
    path("forces/<count:number>/pilot/", career.career, name="career"),
    path("careers/", rules_page.career_rules, name="career_rules"),
    path("refit/<count:number>/", refit.refit, name="refit"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle.html", chronicle.chronicle_file, name="chronicle_file"),
    path("new-battle/", deployment.new_battle, name="new_battle"),
    path("ledger/", ledger.ledger, name="ledger"),
    path("prices/", ledger.prices, name="prices"),
    path("export/", archive.export, name="export"),
    path("delete/", archive.delete, name="delete"),
]

urlpatterns = [
    path("c/<slug:slug>/b/<count:battle>/", include(battle_patterns)),
    path("c/<slug:slug>/", include(campaign_patterns)),
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("start-force/", home.start_saved_force, name="start_saved_force"),
    path("scenarios/", editor.scenario_editor, name="scenario_editor"),
    path("join/<slug:key>", entry.join, name="join"),
    path("import/", archive.import_campaign, name="import"),
    path("lab/", lab.volleys, name="lab"),
    path("lab/estimates/", lab.estimates, name="lab_estimates"),
    path("lab/criticals/", lab.criticals, name="lab_criticals"),
    path("lab/tables/", lab.tables, name="lab_tables"),
    path("lab/editions/", lab.editions, name="lab_editions"),
    path("lab/editions/under-fire/", lab.under_fire, name="lab_under_fire"),
    path("help/", help_views.help_page, name="help"),
    path("help/<slug:term>/", help_views.meaning, name="meaning"),
    path("asl/", calculator.asl, name="asl"),
    path("manifest.webmanifest", stream.manifest, name="manifest"),
    path("health", health.health, name="health"),
]
