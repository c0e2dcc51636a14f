import pytest
from django.test import Client

from tabletop.play import access
from tests.factories import link_path


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def client_for():
    """A client that has opened one of a campaign's links, and sends its requests as htmx does."""

    def open_link(campaign, viewer=access.GM):
        client = Client(headers={"HX-Request": "true"})
        client.get(link_path(campaign, viewer))
        return client

    return open_link
