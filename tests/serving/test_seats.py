from tests.serving.test_streams import MARAUDER, note, refetch, versions


def test_a_changed_page_is_not_shared_between_the_seats_of_one_link(server):
    links = server.start_game("classic", ["Atlas AS7-D", "Griffin GRF-1N"], MARAUDER)
    gm, first, ann = server.open(links.gm), server.open(links.players[0]), server.open(links.players[0])
    ann.send_fields(f"{links.battle}join/", name="Ann", sharing="false", **{"units[]": 2})
    with versions(first, links) as heard:
        note(gm, links)
        assert 3 in heard
        for _ in range(2):  # a session's first request is what tells the wrapper its seat
            assert ["Give your name" in refetch(device, links, 3).text for device in (first, ann)] == [True, False]
