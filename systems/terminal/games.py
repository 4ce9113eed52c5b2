"""The list of games. A new game is one more line here."""

from systems.catalog import Catalog

CATALOG = Catalog(
    {
        "blackstone": "systems.blackstone.game",
        "underworlds": "systems.underworlds.game",
        "warcry": "systems.warcry.game",
    }
)
