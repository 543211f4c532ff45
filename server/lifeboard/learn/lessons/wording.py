"""When two written answers are the same: they differ only by the keyboard or the care that they were typed with.

Signs, and marks that make another letter, are kept. In doubt answers stay different, since a teacher can accept one.
"""

import re
import unicodedata

PLAIN_PUNCTUATION = {
    "INVERTED": "",
    "SINGLE.*QUOTATION|APOSTROPHE|(ACUTE|GRAVE) ACCENT|^PRIME": "'",
    "QUOTATION|CORNER BRACKET": '"',
    "FULL STOP|DANDA|DECIMAL SEPARATOR|KHMER SIGN KHAN|MYANMAR SIGN SECTION": ".",
    "QUESTION MARK": "?",
    "EXCLAMATION MARK": "!",
    "COMMA": ",",
    "SEMICOLON": ";",
    "PERCENT": "%",
    "HYPHEN|DASH|^MINUS SIGN": "-",
    "FRACTION SLASH": "/",
}
"""By words in a character's Unicode name, so that every script is covered. The first match counts."""
UNSPACED = "[\u3040-\u30ff\u3400-\u9fff]"
"""Chinese and Japanese, in which a blank parts no words."""
SPARE = re.compile(
    rf"""
      (?<=[aeiouy\u03b1-\u03c9]) [\u0300-\u0302]+ # Grave, acute and circumflex accents on a vowel, or in Greek.
    | (?<=i) \u0307 | (?<=\u0435) \u0308             # The dots of Turkish İ and Russian ё.
    | [\u05b0-\u05bc\u064b-\u0652\u0640]             # The optional vowels of Hebrew and Arabic, and Arabic's stretch.
    | \ (?=[,.](?!\d) | [;:!?%)]) | (?<=\() \        # A blank before punctuation, or after a bracket.
    | (?<=\D[,;:]) \ | (?<=[,;:]) \ (?=\D)           # A blank after a comma, unless it parts two numbers.
    | (?<={UNSPACED}) \ | \ (?={UNSPACED})
    """,
    re.VERBOSE,
)
APOSTROPHE_IN_WORD = re.compile(r"(?<=[^\W\d])'(?=[^\W\d])")
HYPHEN_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})")
END = ".!?,; "
QUOTED = re.compile(r"""(["'])(.+)\1""")


def plain(text: str) -> str:
    """Two written answers are the same if their plain forms are equal."""
    text = " ".join("".join(map(_plain_character, text)).casefold().split())
    if not any(map(str.isalnum, text)):
        return text
    text = SPARE.sub("", unicodedata.normalize("NFD", text))
    text = APOSTROPHE_IN_WORD.sub("", text)
    text = HYPHEN_BETWEEN_WORDS.sub(" ", text).rstrip(END)
    return quoted[2].strip().rstrip(END) if (quoted := QUOTED.fullmatch(text)) else text


def _plain_character(character: str) -> str:
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    form = unicodedata.decomposition(character)
    if category == "Cf" or "VARIATION SELECTOR" in name:
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if form.startswith(("<super>", "<sub>")):  # 2² is not 22.
        return character
    if name != "ACUTE ACCENT" and (parts := unicodedata.normalize("NFKC", character)) != character:
        blank = " " if form.startswith("<fraction>") else ""  # 1½ is not 11/2.
        return blank + "".join(map(_plain_character, parts))
    if category[0] == "P" or category in ("Sk", "Sm", "Lm"):
        return next((sign for words, sign in PLAIN_PUNCTUATION.items() if re.search(words, name)), character)
    return character
