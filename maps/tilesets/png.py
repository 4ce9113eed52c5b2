"""Turns SVG into the PNG files that we ship."""

import struct
import zlib
from pathlib import Path

import font_source_serif_pro
import resvg_py


def rendered(svg: str) -> bytes:
    """With our own font only, so that it is the same on every machine."""
    fonts = [str(path) for path in Path(font_source_serif_pro.__file__).parent.rglob("*-Bold.otf")]
    return _squeezed(bytes(resvg_py.svg_to_bytes(svg_string=svg, font_files=fonts, skip_system_fonts=True)))


def _squeezed(png: bytes) -> bytes:
    """The same picture at zlib's best, since resvg compresses for speed."""
    packed, at = b"", 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        if name == b"IDAT":
            packed += png[at + 8 : at + 8 + size]
        at += size + 12
    chunk = b"IDAT" + zlib.compress(zlib.decompress(packed), 9)
    header, end = png[:33], png[-12:]
    return header + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + end
