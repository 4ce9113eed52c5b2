"""Opens the files that a map is made of, within the limits."""

import base64
import codecs
import io
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import imagesize

from ecs.errors import BadInput
from maps import FOLDER
from maps.tiled import limits, values
from maps.tiled.from_json import tree_of
from maps.tiled.records import Colour, Picture

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"BM", b"RIFF")


class Files:
    """The documents and images of one map. Each is read once, and all share one budget."""

    def __init__(self) -> None:
        self.budget = limits.Budget()
        self._sizes: dict[tuple[Path | bytes, Colour | None], tuple[int, int]] = {}

    def document(self, path: Path, tag: str) -> Element:
        """A map, tileset or template, in XML or JSON whatever its name says."""
        with values.within(path):
            text = _decoded(self._bytes(path, limits.FILE_BYTES, "bytes of map text")).strip()
            if not text:
                raise BadInput("the file is empty")
            self.budget.spend(text.count("<") + text.count("{"), limits.ELEMENTS, "elements")
            root = _parsed_json(text) if text[0] in "{[" else _parsed_xml(text)
            if root.tag != tag:
                known = root.tag in ("map", "tileset", "template")
                raise BadInput(
                    f"this is a {root.tag}, not a {tag}" if known else f"this is not a Tiled {tag}"
                )
            return root

    def find(self, name: str, folder: Path, what: str) -> Path:
        """The file that a document names. Our own tilesets and templates are found by name from anywhere."""
        name = name.replace("\\", "/")
        # Merely looking at a //host/share path makes Windows log in to that host.
        if not name.startswith("//"):
            path = Path(os.path.normpath(folder / name))
            for found in (folder / name, path):
                if os.path.isfile(found):  # noqa: PTH113 - Path.is_file raises on an overlong name
                    return found if what == "image" else found.resolve()
        if what == "image":
            for ours in sorted(FOLDER.glob("tilesets/*/*.png")):
                if f"/{name}".endswith(f"/{ours.relative_to(FOLDER).as_posix()}"):
                    return ours
        else:
            last = name.rpartition("/")[2]
            for ours in sorted(FOLDER.rglob("*.tsx" if what == "tileset" else "*.tx")):
                if ours.name == last:
                    return ours
        raise BadInput(f"the {what} {values.quoted(name)} is missing")

    def picture(self, node: Element | None, folder: Path) -> Picture | None:
        """The whole of an `<image>`, at its real size: the size in the map may be out of date."""
        if node is None:
            return None
        for key in ("width", "height"):
            with values.within(place="image"):
                values.whole(node, key, 0, limits.IMAGE_SIDE, 0)
        image: Path | bytes
        if name := node.get("source", ""):
            image = self.find(name, folder, "image")
        elif embedded := node.findtext("data"):
            image = from_base64(embedded)
        else:
            return None
        trans = values.colour(node, "trans")
        if (image, trans) not in self._sizes:
            with values.within(place=f"image {values.quoted(name)}" if name else "embedded image"):
                self._sizes[image, trans] = self._measure(image)
        return Picture(image, (0, 0, *self._sizes[image, trans]), trans)

    def _measure(self, image: Path | bytes) -> tuple[int, int]:
        self.budget.spend(1, limits.IMAGES, "images")
        data = self._bytes(image, limits.IMAGE_BYTES, "bytes of images") if isinstance(image, Path) else image
        if not data.startswith(_IMAGE_STARTS):
            raise BadInput("this is not a PNG, JPEG, GIF, BMP or WebP image")
        width, height = imagesize.get(io.BytesIO(data), exif_rotation=False)
        if min(width, height) < 1:
            raise BadInput("the image is damaged")
        limits.at_most(max(width, height), limits.IMAGE_SIDE, "pixels along one side")
        self.budget.spend(width * height, limits.IMAGE_PIXELS, "pixels of images")
        return width, height

    def _bytes(self, path: Path, limit: int, what: str) -> bytes:
        try:
            if not path.is_file():
                raise BadInput("this is not a file" if path.exists() else "there is no such file")
            size = path.stat().st_size
            self.budget.spend(size, limit, what)
            with path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise BadInput(f"the file cannot be read: {error.strerror}") from None


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise BadInput("the base64 data is damaged") from None


def _decoded(data: bytes) -> str:
    """Text as editors save it. An XML declaration is not believed, since Notepad leaves it unchanged."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    for attempt in (encoding,) if encoding else ("utf-8-sig", "cp1252"):
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise BadInput("this is not a text file, so Tiled did not save it")


def _parsed_json(text: str) -> Element:
    try:
        return tree_of(json.loads(text))
    except json.JSONDecodeError as error:
        raise BadInput(f"the JSON is damaged: {error.msg}", place=f"line {error.lineno}") from None
    except ValueError:
        raise BadInput("the JSON holds a number that is far too long") from None
    except RecursionError:
        raise BadInput(f"too many levels of nesting: the limit is {limits.NESTING}") from None


def _parsed_xml(text: str) -> Element:
    if not text.startswith("<"):
        raise BadInput("this is neither XML nor JSON, so Tiled did not save it")
    if re.search("<!(ENTITY|ATTLIST)", text):
        raise BadInput("XML entity and attribute declarations are not allowed; Tiled never writes them")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        cause = str(error).rpartition(": line")[0]
        raise BadInput(f"the XML is damaged: {cause}", place=f"line {error.position[0]}") from None
    level, depth = list(root), 0
    while level:
        depth += 1
        limits.at_most(depth, limits.NESTING, "levels of nesting")
        level = [child for node in level for child in node]
    return root
