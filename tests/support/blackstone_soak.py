"""Random games of Blackstone Fortress, checking at every decision what must always hold."""

import random
from collections import Counter

from ecs.components import TABLE, Model, Position
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Burrow,
    Campaign,
    Combat,
    Decks,
    Explorer,
    Hostile,
    Inspiration,
    Market,
    Out,
    Token,
    Track,
    Wounds,
)
from systems.blackstone.records import Library
from systems.blackstone.rules.state import card_of
from systems.movement import Terrain
from systems.terminal.games import CATALOG

LONGEST_GAME = 50_000
MID_MOVE = {"move", "reroll", "lose-die", "hex-tie"}
"""Decisions that can come while a model is passing through its friends."""
HOSTILE_CROWDS = {(1,), (1, 1), (1, 1, 1), (2,), (1, 2), (1, 1, 2), (2, 2), (3,)}


def check_board(world, mid_move):
    board, crowds = world.the(Terrain).board, {}
    entrances = {spot.at for spot in board.spots_of("entrance")}
    for model, position in world.all(Position):
        crowds.setdefault(position.at, []).append(world.get(model, Model))
        assert board.terrain[position.at] not in ("obstructed", "blocked"), "a model is in a solid hex"
        if world.has(model, Hostile):
            assert position.at not in entrances, "a hostile is on an entrance"
            assert board.terrain[position.at] != "tunnel", "a hostile is in a tunnel"
            assert not world.has(model, Burrow), "a hostile is both above and below ground"
        assert mid_move or not world.has(card_of(world, model), Out), "a fallen model is on the board"
    for crowd in crowds.values():
        assert len({model.side for model in crowd}) == 1, f"enemies share a hex: {crowd}"
        if crowd[0].side:
            fits = tuple(sorted(model.size for model in crowd)) in HOSTILE_CROWDS
        else:
            fits = len(crowd) <= 2 + ({"rein", "raus"} <= {model.key for model in crowd})
        assert fits or mid_move, f"a hex is over its limit: {crowd}"
    cards = world.the(Track).cards
    assert len(set(cards)) == len(cards), "a card is on the track twice"
    assert not any(world.has(card, Out) for card in cards), "a fallen explorer is on the track"
    if board.spots_of("eggs"):
        nested = [token.number for _, token in world.all(Token) if token.kind == "eggs"]
        assert all(0 <= eggs <= 2 for eggs in nested)
        assert sum(nested) + sum(held.eggs for _, held in world.all(Belongings)) == 4, "an egg is lost"


def check_cards(world, kind):
    library, campaign = world.the(Library), world.the(Campaign)
    held = Counter(card for _, belongings in world.all(Belongings) for card in belongings.cards)
    resources = sum(copies for card, copies in held.items() if library.items[card].kind == "resource")
    found = Counter(world.the(Decks).discovery)
    found.update(card for card in held.elements() if library.items[card].kind != "resource")
    assert found == Counter(library.deck("base" if campaign.mode == "one-off" else "ambull"))
    if market := world.find(TABLE, Market):
        stock = sum(len(cards) for cards in (*market.decks.values(), *market.on_sale.values()))
        assert stock + resources == 6 * len(library.deck("resources")), "a resource card is lost"
    if (combat := world.find(TABLE, Combat)) and campaign.mode != "one-off":
        assert len(world.the(Decks).encounter + combat.drawn) == 12, "an encounter card is lost"
    assert campaign.trail + sum(belongings.trail for _, belongings in world.all(Belongings)) <= 2
    for explorer, card in world.all(Explorer):
        wounds, eggs = world.get(explorer, Wounds), world.get(explorer, Belongings).eggs
        free = library.explorers[card.pick].slots - wounds.light - wounds.grievous - eggs
        assert min(free, wounds.light, wounds.grievous, eggs) >= 0, f"{card.pick}'s counters do not fit"
        assert len(world.get(explorer, ActivationDice).values) <= free + (kind == "lose-die")
        assert 0 <= world.get(explorer, Inspiration).points <= 4
    for hostile, count in Counter(hostile.kind for _, hostile in world.all(Hostile)).items():
        assert count <= library.hostiles[hostile].models, f"too many of {hostile}"


def soak(scenario, seed, asking=(), journal=False, **options):
    """Play one game at random, and return its table. `asking` names routines to be asked all the same."""
    table = CATALOG.start(CATALOG.scenario(scenario), seed, options=options, journal=journal)
    table.asking, rng = set(asking), random.Random(seed)
    while pending := table.pending:
        assert table.decisions < LONGEST_GAME, "the game does not end"
        assert next(iter(pending.domain.candidates()), None) is not None, f"no answer to: {pending.prompt}"
        if table.world.has(TABLE, Terrain):
            check_board(table.world, pending.kind in MID_MOVE or pending.kind == "start")
        check_cards(table.world, pending.kind)
        table.answer(pending.domain.sample(rng))
    assert table.outcome
    return table
