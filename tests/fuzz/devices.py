"""A phone with a page open, kept up as a browser keeps it: by the stream's topics and out-of-band fragments."""

import re

from django.test import Client

from tests.benchmarks.shown import Shown
from tests.factories import link_path

OUT_OF_BAND = re.compile(r'<\w+ hx-swap-oob="morph" id="([^"]+)"')


def span_of(html, id):
    """Where the one element with this id starts and ends."""
    [opening] = re.finditer(rf'<(\w+) (?:hx-swap-oob="morph" )?id="{re.escape(id)}"', html)
    depth = 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^>]*>").finditer(html, opening.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return opening.start(), tag.end()
    raise AssertionError(f"#{id} is never closed")


def element(html, id):
    start, end = span_of(html, id)
    return html[start:end].replace(' hx-swap-oob="morph"', "", 1)


def swapped_ids(answer):
    """The fragments in an answer to htmx."""
    return [id for id in OUT_OF_BAND.findall(answer) if id != "shown"]


class Device:
    def __init__(self, campaign, viewer):
        self.campaign, self.viewer = campaign, viewer
        self.client = Client(headers={"HX-Request": "true"})
        self.client.get(link_path(campaign, viewer))
        self.address = self.page = None
        self.shown = Shown()
        self.fetches = 0

    def open(self, address):
        """Follows redirects. There is no page if the address is refused."""
        response = self.client.get(address)
        if "HX-Redirect" in response:
            return self.open(response["HX-Redirect"])
        self.address, self.page = address, None
        if response.status_code == 200:
            self.page = element(response.text, "page")
            self.shown.note_answer(response.text)
        return self

    def post(self, fields):
        response = self.client.post(self.address, fields, headers={"Tabletop-Shown": self.shown.digests})
        self._swap(response)
        return response

    def catch_up(self):
        self.shown.note_event(self.client.get(f"/c/{self.campaign.slug}/live/").content)
        if self.shown.must_fetch():
            self.fetches += 1
            response = self.client.get(self.address, headers={"Tabletop-Shown": self.shown.digests})
            self._swap(response)
            if response.status_code != 200:
                self.page = None

    def fresh_page(self):
        response = self.client.get(self.address)
        assert response.status_code == 200, self.address
        return element(response.text, "page")

    def _swap(self, response):
        if "HX-Redirect" in response:
            self.open(response["HX-Redirect"])
        elif response.status_code == 200:
            for id in swapped_ids(response.text):
                start, end = span_of(self.page, id)
                self.page = self.page[:start] + element(response.text, id) + self.page[end:]
            self.shown.note_answer(response.text)
