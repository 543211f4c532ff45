"""Unpacking gzip and zip, at a cost that the size of the result bounds."""

import io
import zipfile
import zlib

from lifeboard.errors import PatternError

MAX_GZIP_LAYERS = 2
MAX_GZIP_MEMBERS = 10_000
MAX_PADDING_BYTES = 2**20
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"

_CHUNK_BYTES = 2**15
_DAMAGED = "This gzip file is damaged or cut short."
_PADDED = f"This gzip file is past the limit of {MAX_PADDING_BYTES >> 20} MB of padding."


def check_file_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise PatternError(f"This file is past the limit of {max_bytes >> 20} MB.")


def unzipped(data: bytes, max_bytes: int) -> bytes:
    check_file_size(size := len(data), max_bytes)
    layers = 0
    while data.startswith(GZIP):
        if (layers := layers + 1) > MAX_GZIP_LAYERS:
            raise PatternError(f"This file is past the limit of {MAX_GZIP_LAYERS} layers of gzip.")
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
    raise PatternError(f"This gzip file is past the limit of {MAX_GZIP_MEMBERS:,} members.")


def member_of(archive: zipfile.ZipFile, name: str, max_bytes: int) -> bytes:
    """One file of a zip: at most a byte past the limit, for its reader to refuse."""
    # Under any other method, zipfile unpacks far more than it is asked for.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError("This zip is packed by an unusual method. Unpack it first.")
    try:
        with archive.open(name) as file:
            return file.read(max_bytes + 1)
    except (OSError, EOFError, ValueError, OverflowError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise PatternError("This file cannot be read from its zip, which is damaged or needs a password.") from None
