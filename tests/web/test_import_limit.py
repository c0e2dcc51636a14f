from django.core.files.uploadedfile import SimpleUploadedFile

from tabletop.play.new_game import MOST_CAMPAIGNS_AN_HOUR


def send(client, content, address):
    return client.post("/import/", {"file": SimpleUploadedFile("game.json", content)}, REMOTE_ADDR=address).text


def test_files_that_are_refused_count_towards_the_hourly_limit(client):
    for _ in range(MOST_CAMPAIGNS_AN_HOUR):
        assert "not a campaign that Tabletop exported" in send(client, b"{}", "127.0.0.2")
    assert "30 new games an hour" in send(client, b"{}", "127.0.0.2")
    assert "not a campaign that Tabletop exported" in send(client, b"{}", "127.0.0.3")


def test_a_file_of_nothing_but_brackets_is_refused_unread(client):
    hollow = b'{"format":[' + b"[]," * 5_000_000 + b"[]]}"
    assert "at most 3,000,000 values" in send(client, hollow, "127.0.0.4")
