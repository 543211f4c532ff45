"""Unpacking gzip and zip files, with limits so that a crafted file cannot take much time or memory."""

import io
import zipfile
import zlib

from lifeboard.errors import PatternError
from lifeboard.message import say

MAX_GZIP_LAYERS = 2
MAX_GZIP_MEMBERS = 10_000
MAX_PADDING_BYTES = 2**20
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"

_CHUNK_BYTES = 2**15
_DAMAGED = say("This gzip file is damaged or cut short.")
_PADDED = say("This gzip file is past the limit of {most} MB of padding.", most=MAX_PADDING_BYTES >> 20)


def check_file_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise PatternError(say("This file is past the limit of {most} MB.", most=max_bytes >> 20))


def unzipped(data: bytes, max_bytes: int) -> bytes:
    check_file_size(size := len(data), max_bytes)
    layers = 0
    while data.startswith(GZIP):
        if (layers := layers + 1) > MAX_GZIP_LAYERS:
            raise PatternError(say("This file is past the limit of {most} layers of gzip.", most=MAX_GZIP_LAYERS))
        if len(data) > size + MAX_PADDING_BYTES:  # Real gzip data hardly shrinks when it is packed again.
            raise PatternError(_PADDED)
        data = _gunzipped(data, max_bytes)
    return data


def _gunzipped(data: bytes, max_bytes: int) -> bytes:
    """The gzip module has no limit on members, headers or padding, and takes many seconds over a file of those."""
    file, result, end = io.BytesIO(data), io.BytesIO(), len(data.rstrip(b"\0"))
    for _ in range(MAX_GZIP_MEMBERS):
        member = zlib.decompressobj(zlib.MAX_WBITS | 16)
        while not member.eof and (chunk := file.read(_CHUNK_BYTES)):
            try:
                result.write(member.decompress(chunk, max_bytes + 1 - result.tell()))
            except zlib.error:
                raise PatternError(_DAMAGED) from None
            check_file_size(result.tell(), max_bytes)
            if file.tell() > 2 * result.tell() + MAX_PADDING_BYTES:
                raise PatternError(_PADDED)
        if not member.eof:
            raise PatternError(_DAMAGED)
        if file.seek(-len(member.unused_data), io.SEEK_CUR) >= end:
            return result.getvalue()
    raise PatternError(say("This gzip file is past the limit of {most} members.", most=MAX_GZIP_MEMBERS))


def member_of(archive: zipfile.ZipFile, name: str, max_bytes: int) -> bytes:
    """Read one file of a zip, up to one byte past the limit, so that the caller can refuse a larger one."""
    # Under any other method, zipfile unpacks far more than it is asked for.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError(say("This zip is packed by an unusual method. Unpack it first."))
    try:
        with archive.open(name) as file:
            return file.read(max_bytes + 1)
    except (OSError, EOFError, ValueError, OverflowError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise PatternError(
            say("This file cannot be read from its zip, which is damaged or needs a password.")
        ) from None
