"""Decodes a tile layer's data, in each of Tiled's encodings, within the limits."""

import base64
import binascii
import sys
import zlib

import numpy as np
from numpy.typing import NDArray

from levelmill.importers.formats.tiled.schema import Chunk, MapLayer
from levelmill.model import limits
from levelmill.model.errors import ContentError, shorten

_GID_BYTES = 4
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def chunks_of(layer: MapLayer) -> list[Chunk]:
    whole = [] if layer.data is None else [Chunk(0, 0, layer.width, layer.height, layer.data)]
    return layer.chunks or whole


def check_sizes(layers: list[MapLayer]) -> None:
    """By what they state, before any is unpacked."""
    chunks = [chunk for layer in layers for chunk in chunks_of(layer)]
    for chunk in chunks:
        limits.SIDE.check(max(chunk.width, chunk.height), "A layer")
    total = sum(chunk.width * chunk.height for chunk in chunks) * _GID_BYTES
    limits.CONTENT_BYTES.check(total, "Unpacked, it")


def placed_gids(layer: MapLayer) -> NDArray[np.int64]:
    """Rows of x, y and global tile id with its flags, in reading order."""
    rows = [np.zeros((0, 3), np.int64)]
    for chunk in chunks_of(layer):
        try:
            gids = _gids(chunk, layer).reshape(chunk.height, chunk.width)
        except (ValueError, OverflowError, zlib.error, binascii.Error):
            raise ContentError(
                f"The tile data of layer '{shorten(layer.name)}' is damaged: it doesn't hold "
                f"{chunk.width}x{chunk.height} tiles."
            ) from None
        ys, xs = np.nonzero(gids)
        rows.append(np.column_stack([xs + chunk.x, ys + chunk.y, gids[ys, xs]]))
    placed = np.concatenate(rows)
    return placed[np.lexsort((placed[:, 0], placed[:, 1]))] if layer.chunks else placed


def _gids(chunk: Chunk, layer: MapLayer) -> NDArray[np.uint32]:
    if isinstance(chunk.data, list):
        return np.array(chunk.data, np.uint32)
    if layer.encoding == "csv":
        return np.array(list(map(int, chunk.data.replace(",", " ").split())), np.uint32)
    if layer.encoding != "base64":
        raise ContentError(f"Tiles in the encoding '{shorten(layer.encoding)}' can't be read.")
    packed = base64.b64decode(chunk.data)
    # One byte more than there should be, so that a surplus shows and is never unpacked.
    max_bytes = chunk.width * chunk.height * _GID_BYTES + 1
    return np.frombuffer(_unpacked(packed, layer.compression, max_bytes), "<u4")


def _unpacked(packed: bytes, compression: str, max_bytes: int) -> bytes:
    match compression:
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, max_bytes)
        case "zstd":
            return _from_zstd(packed, max_bytes)
    raise ContentError(f"Tiles with the compression '{shorten(compression)}' can't be read.")


def _from_zstd(packed: bytes, max_bytes: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(packed, max_bytes)
    except zstd.ZstdError as error:
        raise ValueError from error
