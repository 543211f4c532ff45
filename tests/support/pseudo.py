"""A pseudo-language, a third longer than English and with no ASCII letter, so that any on a screen has escaped.

`python -m tests.support.pseudo FOLDER` writes it there as Esperanto. Start Lifeboard with LIFEBOARD_CATALOGUES=FOLDER.
"""

import re
import string
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

TEMPLATE = Path(__file__).parents[2] / "catalogues/lifeboard.pot"
PLACEHOLDER_OR_TAG = re.compile(r"(\{\w+\}|</?\w+/?>)")
ACCENTED = str.maketrans(string.ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšťúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŤÚṼŴẊÝŽ")


def pseudo(english):
    """Words grow, and not only the sentence, since it is a long word that will not wrap."""

    def longer(word):
        return (word[0] + word[0][-1] * round(len(word[0]) / 3)).translate(ACCENTED)

    parts = PLACEHOLDER_OR_TAG.split(english)
    return "".join(part if at % 2 else re.sub("[A-Za-z]+", longer, part) for at, part in enumerate(parts))


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write_catalogue(folder, code, translate):
    """`translate` is given each English sentence, and its context."""
    catalogue = Catalog(code.replace("-", "_"), fuzzy=False)
    for one in list(read(TEMPLATE))[1:]:
        forms = [translate(english, one.context) for english in (one.id if one.pluralizable else [one.id])]
        text = tuple((forms + forms[-1:] * 5)[: catalogue.num_plurals]) if one.pluralizable else forms[0]
        catalogue.add(one.id, text, one.locations, context=one.context)
    with (path := Path(folder) / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0)
    return path


def write_pseudo_language(folder):
    return write_catalogue(folder, "eo", lambda english, _context: pseudo(english))


if __name__ == "__main__":
    print(write_pseudo_language(sys.argv[1]))
