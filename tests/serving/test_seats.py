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


def test_a_player_is_connected_once_their_page_has_been_listening_for_a_while(server):
    links = server.start_game("classic", ["Atlas AS7-D"], MARAUDER)
    gm, phone = server.open(links.gm), server.open(links.players[0])
    gm.send_fields(f"{links.battle}players/", order="take_seat", force=1, name="Ann")
    phone.send_fields(f"{links.battle}players/", sit_force=1, sit_seat=1)

    def is_ann_connected():
        _, _, ann, _ = gm.get(f"{links.battle}players/connected/").text.split("<li")
        return ">connected<" in ann

    assert not is_ann_connected()
    with versions(phone, links) as heard:
        assert any(is_ann_connected() for _ in heard)  # it looks again at each heartbeat
