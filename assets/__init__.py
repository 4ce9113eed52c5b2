"""Fighters, cards, scenarios, rule texts and art, and the readers for them."""

from pathlib import Path

ROOT = Path(__file__).parent


def art_path(name: str) -> Path:
    """The drawing that a name such as `blackstone/portraits/draik` or `icons/wound` stands for."""
    return ROOT / "art" / f"{name}.svg"
