import random

from ecs.decisions import Answer, Decision
from ecs.world import World


def greedy(world: World, decision: Decision, rng: random.Random) -> Answer:
    return decision.domain.sample(rng)
