from lifeboard.board import board_of
from lifeboard.learn.tour import stops
from lifeboard.life.quota import Quota
from tests.library.measure import film
from tests.support.oracle import drawn, live, oracle


def test_the_tour_s_own_scenes_do_what_it_says():
    boards = {stop.title: board_of(stop.pattern(), Quota()) for stop in stops()}
    assert oracle(live(boards["Rule 1: under-population"])) == set()
    assert [boards[title].identify()[:2] for title in ("Rule 2: survival", "All at once")] == [
        ("still life", 1),
        ("oscillator", 2),
    ]
    assert (1, 1) in live(boards["Rule 3: over-population"]) - oracle(live(boards["Rule 3: over-population"]))
    assert oracle(live(boards["Rule 4: reproduction"])) == drawn("## / ##")
    assert boards["Things that stay"].census() == {"beehive": 1, "block": 1, "boat": 1, "loaf": 1}
    assert boards["The glider"].identify() == ("spaceship", 4, (1, 1))
    for title, is_fed in ("A NOT gate: input off", True), ("A NOT gate: input on", False):
        boards[title].advance(420)
        output = {frozenset((x, y) for x, y in cells if y > 50) for cells in film(boards[title], 30)}
        assert (len(output) > 1, boards[title].identify().period) == (is_fed, 30)
