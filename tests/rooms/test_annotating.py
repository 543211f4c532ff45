"""Labels, arrows, and a board's name and notes, through time and Undo."""

import pytest

from lifeboard.formats.pattern import MAX_ANNOTATIONS
from tests.support.fake_classroom import OWNER, FakeClassroom
from tests.support.fake_room import PLANE, FakeRoom
from tests.support.wire import decoded


def label(text="Look", x=1, y=0):
    return {"points": [[str(x), str(y)]], "text": text}


def texts(room):
    return [one.text for one in room.board.about.annotations]


def go_to(room, generation):
    room.ask("goto", generation=str(generation))
    room.wait(1)
    assert room.board.generation == generation


def test_each_change_is_one_step_of_undo_and_a_repeat_is_none():
    room = FakeRoom()
    for change in {"new": label()}, {"old": label(), "new": label("Here")}, {"old": label("Here")}:
        room.ask("annotate", **change)
        room.ask("annotate", **change)
    seen = [(room.ask(kind), texts(room))[1] for kind in ["undo"] * 3 + ["redo"] * 3]
    assert seen == [["Here"], ["Look"], [], ["Look"], ["Here"], []]


def test_a_label_belongs_to_every_generation_and_keeps_the_future():
    room = FakeRoom()
    go_to(room, 70)
    room.ask("paint", x="15", y="3", cells=[[0, 0], [1, 0], [2, 0]], alive=True)
    go_to(room, 80)
    go_to(room, 50)
    room.ask("annotate", new=label())
    room.ask("describe", part="name", text="Mine")
    for generation in 10, 70, 80:
        go_to(room, generation)
        assert (texts(room), room.board.name, room.last["timeline"][2]) == (["Look"], "Mine", "80")
    assert room.board.population == 8
    room.ask("reset")
    assert (texts(room), room.board.name) == (["Look"], "Mine")
    for _ in range(3):
        room.ask("undo")
    assert (texts(room), room.board.name, room.last["timeline"][2]) == ([], "", "80")


def test_undoing_a_stroke_on_an_earlier_edit_keeps_a_later_label():
    room = FakeRoom()
    go_to(room, 5)
    room.ask("paint", x="15", y="3", cells=[[0, 0]], alive=True)
    room.ask("annotate", new=label())
    room.ask("back")
    room.ask("step")
    room.ask("paint", x="15", y="9", cells=[[0, 0]], alive=True)
    room.ask("undo")
    assert texts(room) == ["Look"]


@pytest.mark.parametrize("start", ["x = 2, y = 2, rule = B3/S23:T20,20\n2o$2o!", "#CXRLE Pos=900,-70\n2o$2o!"])
def test_a_label_stays_on_its_cell_through_changes_of_size_and_back_before_them(start):
    def is_on_the_block():
        return room.board.about.annotations[0].points == (room.board.bounds[:2],)

    room = FakeRoom(start)
    room.ask("annotate", new=label("Block", *room.board.bounds[:2]))
    for shape in {"edges": "dead", "size": [41, 8]}, {"edges": "infinite"}, {"edges": "wrap", "size": [5, 5]}:
        room.ask("step")
        room.ask("reshape", **shape)
        assert is_on_the_block()
    for kind in *["back"] * 3, *["step"] * 3, "reset", "undo", "undo":
        assert "error" not in room.ask(kind)
        assert is_on_the_block()


def test_random_keeps_what_a_user_wrote_and_clear_keeps_all_of_that_but_labels():
    room = FakeRoom(f'#N Glider\n#O Richard Guy\n#C [[ LABEL 0 0 1 "From the file" ]]\n{PLANE}')
    room.ask("random", density=0.5)
    assert (texts(room), room.board.name, room.board.author) == ([], "Random soup", "")
    room.ask("undo")
    room.ask("describe", part="name", text="Year 9")
    room.ask("annotate", old=label("From the file", 0, 0), new=label())
    room.ask("random", density=0.5)
    assert (texts(room), room.board.name, room.board.author) == (["Look"], "Year 9", "")
    room.ask("clear")
    assert (texts(room), room.board.name) == ([], "Year 9")
    room.ask("undo")
    assert texts(room) == ["Look"]


def test_typing_in_one_field_is_one_step_of_undo():
    room = FakeRoom()
    room.ask("describe", part="comments", text="One\r\ntwo\x00\n")
    for text in "M", "Mi", "Mine":
        room.ask("describe", part="name", text=text, again=True)
    assert room.last["about"]["name"] == "Mine"
    room.ask("undo")
    assert (room.board.name, room.board.comments) == ("", ["One", "two"])


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("annotate", {"new": label("x" * 201)}, "200 characters"),
        ("annotate", {"new": label(" \n")}, "needs some text"),
        ("annotate", {"new": label(x=2**63)}, "limit"),
        ("annotate", {"new": {"points": [["1", "1"]] * 2, "text": ""}}, "two different ends"),
        ("annotate", {"new": {"points": [["1", "1"]] * 3, "text": ""}}, "Bad message"),
        ("annotate", {"new": label(), "placement": 5}, "replaced or resized"),
        ("describe", {"part": "author", "text": "x" * 201}, "200 characters"),
        ("describe", {"part": "comments", "text": "x" * 100_001}, "Bad message"),
    ],
)
def test_bad_ones_are_refused(kind, fields, cause):
    assert cause in FakeClassroom().ask(OWNER, kind, **fields)


def test_a_full_board_can_still_be_edited():
    room = FakeRoom()
    for x in range(MAX_ANNOTATIONS):
        room.ask("annotate", new=label(x=x))
    assert "limit of 200" in room.ask("annotate", new=label("More"))["error"]
    assert "error" not in room.ask("annotate", old=label(), new=label("Changed"))


def test_guests_see_them_and_can_change_them_only_on_their_own_boards():
    room = FakeClassroom(guests_draw=True)
    room.ask(OWNER, "annotate", new=label())
    room.wait(0.1)
    assert decoded(room.page_of["ann"].frames[-1])["about"]["annotations"] == [label()]
    assert "Only the host" in room.ask("ann", "annotate", old=label())
    assert "Only the host" in room.ask("ann", "describe", part="name", text="Mine")
    room.ask(OWNER, "handout")
    assert room.ask("ann", "annotate", new=label("Mine")) is None
    assert decoded(room.page_of["ann"].frames[-1])["about"]["annotations"] == [label(), label("Mine")]
