"""Friendly names for guests, in the language of each. No pairing should give a child anything to tease another with."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import count

from lifeboard.languages import ENGLISH, Language
from lifeboard.message import Message, say_in

GROUPS = (
    (
        # Translators: Animals for made-up names, parted by commas. Choose about 25 of your own that children like and
        # that are no insult. Each is paired with any adjective of group 1, so if adjectives agree in your language,
        # list only nouns of one gender here, such as the masculine.
        say_in(
            "animals of group 1",
            "Alpaca, Badger, Bear, Bison, Cheetah, Crane, Dolphin, Dragon, Eagle, Falcon, Finch, Fox, Gazelle, "
            "Gecko, Hare, Hawk, Heron, Ibis, Jaguar, Kestrel, Koala, Lark, Leopard, Lion, Llama",
        ),
        # Translators: About 30 kind adjectives, parted by commas, in the form that suits the animals of group 1.
        say_in(
            "adjectives of group 1",
            "Amber, Bold, Brave, Breezy, Bright, Calm, Cheery, Clever, Cosmic, Curious, Daring, Eager, Friendly, "
            "Gentle, Golden, Happy, Jolly, Keen, Kind, Lively, Lucky, Lunar, Merry, Mighty, Nimble, Noble, Polar, "
            "Quick, Silver, Starry, Sunny, Swift",
        ),
    ),
    (
        # Translators: About 25 more animals, parted by commas. If adjectives agree in your language, list only nouns
        # of another gender here, such as the feminine.
        say_in(
            "animals of group 2",
            "Lynx, Meerkat, Moose, Narwhal, Ocelot, Orca, Osprey, Otter, Owl, Panda, Penguin, Puffin, Puma, Raven, "
            "Robin, Seal, Sparrow, Swan, Tiger, Toucan, Turtle, Wolf, Wombat, Wren, Zebra",
        ),
        # Translators: About 30 kind adjectives, parted by commas, in the form that suits the animals of group 2.
        say_in(
            "adjectives of group 2",
            "Amber, Bold, Brave, Breezy, Bright, Calm, Cheery, Clever, Cosmic, Curious, Daring, Eager, Friendly, "
            "Gentle, Golden, Happy, Jolly, Keen, Kind, Lively, Lucky, Lunar, Merry, Mighty, Nimble, Noble, Polar, "
            "Quick, Silver, Starry, Sunny, Swift",
        ),
    ),
)


def new_name(seed: str, taken: Iterable[str], language: Language = ENGLISH) -> str:
    """A name that is not taken, with the animal that the fewest others have."""
    taken, start, names = set(taken), zlib.crc32(seed.encode()), names_by_animal(language)
    uses = Counter({animal: len(taken.intersection(its)) for animal, its in names.items()})
    choices = _rotated(names[min(_rotated(list(names), start), key=uses.__getitem__)], start >> 16)
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1) for name in choices)
    return next(name for name in numbered if name not in taken)


@cache
def names_by_animal(language: Language) -> dict[str, list[str]]:
    def items(words: Message) -> list[str]:
        return [item.strip() for item in re.split("[,\uff0c、،]", language.words(words)) if item.strip()]

    def name(adjective: str, animal: str) -> str:
        # Translators: How a made-up name is put together, such as Brave Otter.
        return language.words(say_in("made-up name", "{adjective} {animal}", adjective=adjective, animal=animal))

    return {
        animal: [name(adjective, animal) for adjective in items(adjectives)]
        for animals, adjectives in GROUPS
        for animal in items(animals)
    }


def _rotated(words: list[str], by: int) -> list[str]:
    return words[by % len(words) :] + words[: by % len(words)]
