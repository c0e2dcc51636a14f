"""Help, and the meaning of one term."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tabletop.web.fragments import ViewModel
from tabletop.web.guards import open_page
from tabletop.web.help.glossary import TERMS
from tabletop.web.pages import Page, show_open, show_part


class Meaning(ViewModel):
    name: str
    text: str


class HelpPage(Page):
    template = "help/help.html"

    meanings: list[Meaning]


@require_safe
@open_page
def help_page(request: HttpRequest) -> HttpResponse:
    meanings = [Meaning(each.name, each.text) for each in TERMS.values()]
    return show_open(request, HelpPage("Help", meanings))


@require_safe
def meaning(request: HttpRequest, term: str) -> HttpResponse:
    if term not in TERMS:
        raise Http404
    return show_part("help/meaning.html", Meaning(TERMS[term].name, TERMS[term].text))
