"""The objects that a census knows: the commonest still lifes, by apgcode, and the library's oscillators and ships."""

from functools import cache

from lifeboard.formats import apgcode
from lifeboard.formats.pattern import Pattern
from lifeboard.library.scenes import categories
from lifeboard.life.analysis.census import UNKNOWN, Guide, Shape, guide_to
from lifeboard.life.quota import Quota
from lifeboard.message import Message, Words, from_data, say, say_in

STILL_LIFES = {
    "block": "xs4_33",
    "beehive": "xs6_696",
    "loaf": "xs7_2596",
    "boat": "xs5_253",
    "ship": "xs6_356",
    "tub": "xs4_252",
    "pond": "xs8_6996",
    "long boat": "xs7_25ac",
    "ship-tie": "xs12_g8o653z11",
    "barge": "xs6_25a4",
    "half-bakery": "xs14_g88m952z121",
    "mango": "xs8_69ic",
    "eater": "xs7_178c",
    "long barge": "xs8_25ak8",
    "aircraft carrier": "xs6_39c",
    "paperclip": "xs14_69bqic",
    "long ship": "xs8_35ac",
    "integral sign": "xs9_31ego",
    "shillelagh": "xs8_3pm",
    "boat-tie": "xs10_g8o652z01",
    "snake": "xs6_bd",
    "big s": "xs14_g88b96z123",
    "bi-pond": "xs16_g88m996z1221",
    "trans-boat with tail": "xs9_178ko",
    "boat tie ship": "xs11_g8o652z11",
    "hat": "xs9_4aar",
    "very long ship": "xs10_35ako",
    "very long boat": "xs9_25ako",
    "tub with tail": "xs8_178k8",
    "table on table": "xs12_raar",
    "dead spark coil": "xs18_rhe0ehr",
    "canoe": "xs8_312ko",
    "block on table": "xs10_32qr",
    "long snake": "xs7_3lo",
    "loop": "xs10_69ar",
    "moose antlers": "xs15_354cgc453",
    "beehive with tail": "xs10_178kk8",
    "cis-boat with tail": "xs9_178kc",
    "elevener": "xs11_g0s453z11",
}
COMMON = (
    *("block", "blinker", "beehive", "glider", "loaf", "boat", "ship", "tub", "pond", "long boat", "toad", "beacon"),
    *("barge", "mango", "pulsar", "lightweight spaceship"),
)
"""Those that an album has blanks for."""
CATEGORIES = "Oscillators", "Spaceships"


@cache
def known_objects() -> dict[str, Shape]:
    patterns = {name: apgcode.read(code, Quota()) for name, code in STILL_LIFES.items()} | {
        scene.name.lower(): scene.pattern()
        for category in categories()
        if category.title in CATEGORIES
        for scene in category.scenes
    }
    return {name: _shape(pattern) for name, pattern in patterns.items() if pattern}


@cache
def guide() -> Guide:
    return guide_to(known_objects().items())


def name_of(key: str) -> Words:
    """What a reader calls an object that the census knows by this key. An apgcode stays as it is."""
    if key == UNKNOWN:
        return say_in("object", "unknown")
    return from_data("object", key) if key in known_objects() else key


def with_count(key: str, count: int) -> Message:
    # Translators: How many there are of an object, as in "glider × 2".
    return say("{name} × {count}", name=name_of(key), count=count)


def _shape(pattern: Pattern) -> Shape:
    return frozenset(map(tuple, pattern.cells.tolist()))  # type: ignore[union-attr]
