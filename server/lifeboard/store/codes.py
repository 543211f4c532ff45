"""Rooms' codes, and browsers' ids.

A code is three characters of salt and five of a hash of the salt and its maker's secret. So the server can tell,
with nothing stored, that a browser made a room that was never used, and make it again.
"""

import hashlib
import re
import secrets

ALPHABET = "23456789acdefhjkmnpqrtvwxy"  # None that is mistaken for another, in either letter case.
SALT_LENGTH, CODE_LENGTH = 3, 8


def code_for(secret: str, occasion: str = "") -> str:
    """The same browser gets the same code for the same `occasion`, which can be any text."""
    return _salted(secret, letters(secret + occasion, SALT_LENGTH))


def random_code(secret: str) -> str:
    return code_for(secret, secrets.token_hex(8))


def as_typed(text: str) -> str:
    """A code without the capitals, spaces and dashes that people put in."""
    return re.sub(r"[\s\-–]", "", text).lower()


def is_code(text: str) -> bool:
    return bool(re.fullmatch(f"[a-z0-9]{{{CODE_LENGTH}}}", text))


def is_maker(secret: str, code: str) -> bool:
    return code == _salted(secret, code[:SALT_LENGTH])


def browser_id(secret: str) -> str:
    """What the database knows a browser by. The secret cannot be had from it."""
    return hashlib.sha256(f"owner {secret}".encode()).hexdigest()[:32]


def _salted(secret: str, salt: str) -> str:
    return salt + letters(f"{salt} {secret}", CODE_LENGTH - SALT_LENGTH)


def letters(text: str, count: int) -> str:
    """A hash of the text that is easy to read out and to type."""
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in hashlib.sha256(text.encode()).digest()[:count])
