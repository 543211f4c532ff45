import pytest

from lifeboard.library.catalogue import Catalogue
from lifeboard.library.collection import Collection
from tests.support.english import english

SHIPS_AT_HALF_SPEED = {"lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship", "schick-engine"}
PERIOD_30 = {"gosper-glider-gun", "duelling-guns", "queen-bee-shuttle", "gun-and-eater", "two-colour-gun"}


def found(query):
    return [entry.id for entry in Catalogue().search(query)]


def test_the_library_leads_with_things_that_move():
    categories = english(Catalogue().categories)
    assert (categories[:3], categories[-1]) == (["Spaceships", "Guns", "Oscillators"], "Still lifes")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("LWSS", "lightweight-spaceship"),
        ("mwss", "middleweight-spaceship"),
        ("HWSS", "heavyweight-spaceship"),
        ("fish hook", "eater"),
        ("Eater 1", "eater"),
        ("figure 8", "figure-eight"),
        ("F-pentomino", "r-pentomino"),
        ("space filler", "max"),
        ("glider", "glider"),
    ],
)
def test_other_names(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize(
    ("queries", "expected"),
    [
        (["p3", "period 3", "Period-3", "P 3 oscillator"], {"pulsar", "brain-oscillator"}),
        (["p30", "period 30"], PERIOD_30),
        (["p46 gun", "gun period 46"], {"new-gun", "bi-gun"}),
        (["c/2 p4", "2c/4 period 4"], SHIPS_AT_HALF_SPEED - {"schick-engine"}),
        (
            ["c/2", "C / 2"],
            SHIPS_AT_HALF_SPEED | {"first-puffer", "puffer-train", "blinker-puffer", "space-rake", "tiny-ship"},
        ),
        (["c/4"], {"glider", "canada-goose"}),
        (["c/7"], {"loafer"}),
        (["2c/7"], {"weekender"}),
        (["p0", "c/0", "0c/1", "p3 p30", "p" + "9" * 150], set()),
    ],
)
def test_periods_and_speeds_match_exactly(queries, expected):
    assert [set(found(query)) for query in queries] == [expected] * len(queries)


def test_a_collection_s_periods_come_from_its_file_names(tmp_path):
    for name in "p3thing", "p30gun", "period-3-other", "loop3":
        (tmp_path / f"{name}.rle").write_text("o!")
    entries = Catalogue([Collection(tmp_path)]).search("p3", tmp_path.name)
    assert {entry.name for entry in entries} == {"p3thing", "period-3-other"}
