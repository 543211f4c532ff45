"""Friendly names for guests. No pairing should give a child anything to tease another with."""

import zlib
from collections.abc import Iterable

QUALITIES = """Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Curious Daring Eager Friendly Gentle Golden
    Happy Jolly Keen Kind Lively Lucky Lunar Merry Mighty Nimble Noble Polar Quick Silver Starry Sunny Swift""".split()  # noqa: SIM905
ANIMALS = """Alpaca Badger Bear Bison Cheetah Crane Dolphin Dragon Eagle Falcon Finch Fox Gazelle Gecko Hare Hawk Heron
    Ibis Jaguar Kestrel Koala Lark Leopard Lion Llama Lynx Meerkat Moose Narwhal Ocelot Orca Osprey Otter Owl Panda
    Penguin Puffin Puma Raven Robin Seal Sparrow Swan Tiger Toucan Turtle Wolf Wombat Wren Zebra""".split()  # noqa: SIM905


def new_name(seed: str, taken: Iterable[str]) -> str:
    """A name that is not taken, with the animal that the fewest others have."""
    taken, start = set(taken), zlib.crc32(seed.encode())
    animals = [name.split()[-1] for name in taken]
    animal = min(_rotated(ANIMALS, start), key=animals.count)
    return next(name for quality in _rotated(QUALITIES, start >> 16) if (name := f"{quality} {animal}") not in taken)


def _rotated(words: list[str], by: int) -> list[str]:
    return words[by % len(words) :] + words[: by % len(words)]
