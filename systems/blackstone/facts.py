"""The state of a game in words and as plain data."""

from typing import Any

import msgspec

from ecs.components import TABLE, Model, Owner, Position
from ecs.world import World
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Burrow,
    Campaign,
    Chronicle,
    Combat,
    Dead,
    Decks,
    Destiny,
    Expedition,
    Explorer,
    Figure,
    Hostile,
    Inspiration,
    Market,
    Out,
    Party,
    Token,
    Track,
    Wounds,
)
from systems.blackstone.rules.state import card_of, key, rules_of
from systems.movement import Terrain
from systems.wording import capitalised


def status(world: World) -> str:
    campaign, expedition, combat = world.the(Campaign), world.the(Expedition), world.find(TABLE, Combat)
    if campaign.stage == "precipice":
        return f"Precipice, after expedition {expedition.number}"
    if campaign.stage == "party":
        return "Picking the party"
    parts = [f"Expedition {expedition.number}"] if campaign.mode == "quest" else []
    if campaign.mode != "combat" and expedition.cards:
        parts.append(f"card {len(expedition.cards)} of {expedition.length}")
    if combat:
        parts.append(f"turn {combat.turn}")
    return capitalised(" · ".join(parts) or "Setting out")


def _model(world: World, model: int) -> dict[str, Any]:
    card, position, burrow = card_of(world, model), world.find(model, Position), world.find(model, Burrow)
    wounds = world.get(card, Wounds)
    found: dict[str, Any] = {
        "at": position.at if position else "off",
        "wounds": wounds.light,
        "grievous": wounds.grievous,
        "out": world.has(card, Out),
        "rules": rules_of(world, card),
    }
    if hostile := world.find(model, Hostile):
        return found | {
            "burrow": burrow.at if burrow else "none",
            "weapon": hostile.weapon,
            "group": key(world, hostile.group),
        }
    dice = world.get(card, ActivationDice)
    return found | {
        "dice": sorted(dice.values),
        "overwatch": dice.overwatch,
        "dead": world.has(card, Dead),
        "seat": (world.find(card, Owner) or Owner(-1)).seat,
        **msgspec.structs.asdict(world.get(card, Inspiration)),
        **msgspec.structs.asdict(world.get(card, Belongings)),
    }


def facts(world: World) -> dict[str, Any]:
    """Each model under its key, and the table's own facts."""
    found: dict[str, Any] = {
        model.key: _model(world, entity)
        for entity, model in world.all(Model)
        if world.has(entity, Figure) or world.has(entity, Hostile)
    }
    terrain, combat, track = world.find(TABLE, Terrain), world.find(TABLE, Combat), world.find(TABLE, Track)
    decks, market = world.the(Decks), world.find(TABLE, Market)
    return found | {
        "campaign": msgspec.structs.asdict(world.the(Campaign)),
        "expedition": msgspec.structs.asdict(world.the(Expedition)),
        "expeditions": len(world.the(Chronicle).expeditions),
        "party": [world.get(explorer, Explorer).pick for explorer in world.the(Party).explorers],
        "leader": world.the(Party).leader,
        "decks": msgspec.structs.asdict(decks),
        "deck_sizes": {name: len(cards) for name, cards in msgspec.structs.asdict(decks).items()},
        "on_sale": market.on_sale if market else {},
        "combat": msgspec.structs.asdict(combat) if combat else "none",
        "in_force": rules_of(world, TABLE),
        "destiny": (world.find(TABLE, Destiny) or Destiny()).values,
        "track": [key(world, card) for card in track.cards] if track else [],
        "hostiles": [key(world, model) for model, _ in world.all(Hostile) if world.has(model, Position)],
        "tokens": {
            kind: [(*token.at, token.number) for _, token in world.all(Token) if token.kind == kind]
            for kind in ("marker", "eggs", "trap", "inferno")
        },
        "chamber": terrain.board.hexes("escape") if terrain else [],
    }
