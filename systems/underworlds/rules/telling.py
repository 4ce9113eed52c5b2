"""What the log says about a roll: its faces, and why an attack hit or failed."""

from ecs.events import Throw
from ecs.world import World
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.dice import CRITICAL, Faces, Pool, Result, Score
from systems.underworlds.rules.fighters import name, stats
from systems.underworlds.rules.strikes import Strike, luck_of
from systems.wording import plural

FACE_NAMES = {"support-1": "Single support", "support-2": "Double support"}


def face_name(face: str) -> str:
    return FACE_NAMES.get(face, face.title())


def throw(label: str, pool: Pool, faces: Faces) -> Throw:
    return Throw(label, tuple([(pool.die.name, face) for face in faces]))


def report(world: World, strike: Strike, faces: Faces, saves: Faces, result: Result) -> None:
    """Count each rule that had a say in the result, and tell the log why the attack hit or failed."""
    attack, defence, _ = strike.contest
    ours, theirs = attack.score(faces), defence.score(saves)
    reasons = [_comparison(ours, theirs)]
    if ours.criticals != theirs.criticals:
        world.count("underworlds.criticals")
    for side, pool, rolled in (("attacker", attack, faces), ("target", defence, saves)):
        if any(face.startswith("support") and face in pool.hits for face in rolled):
            world.count("underworlds.support")
            reasons.append(
                f"Support counted for the {side} ({max(strike.supporters)} to {min(strike.supporters)})."
            )
    own_symbol = stats(world, strike.target).symbol
    if any(face in defence.hits and face in ("block", "dodge") and face != own_symbol for face in saves):
        world.count("underworlds.guard")
        reasons.append("Guard made both Block and Dodge count.")
    for keyword, face in (("cleave", "block"), ("ensnare", "dodge")):
        if keyword in strike.keywords and face in saves and (strike.guard or face == own_symbol):
            world.count(f"underworlds.{keyword}")
            reasons.append(f"{keyword.title()} cancelled {face.title()}.")
    if attack.innate and attack.innate[0] in attack.hits:
        reasons.append("One success was innate.")
    if result == "hit" and ours == theirs:
        world.count("underworlds.trapped")
        reasons.append("The target is trapped, so the draw is a hit.")
    who, whom = name(world, strike.attacker), name(world, strike.target)
    needs = f"{strike.weapon.symbol.title()} against {'Guard' if strike.guard else own_symbol.title()}"
    title = {"hit": f"{who} hits {whom}", "draw": f"{who} draws with {whom}", "miss": f"{who} misses {whom}"}
    throws = (
        throw("Attack", attack, faces + attack.innate),
        *([throw("Defence", defence, saves)] if saves else []),
    )
    world.emit(
        "underworlds.combat-sequence",
        title[result],
        f"{strike.weapon.name}, {needs}: {' '.join(reasons if ours.successes else reasons[:1])}",
        actor=strike.attacker,
        target=strike.target,
        show="attack",
        throws=throws,
        pop="" if result == "hit" else result.title(),
        luck=luck_of(world, strike, result == "hit", ours.criticals > 0),
    )
    if CRITICAL in faces + saves:
        COACH.teach(world, "criticals")


def _comparison(ours: Score, theirs: Score) -> str:
    if not ours.successes:
        return "no successes."
    if ours.criticals != theirs.criticals:
        return f"{plural(ours.criticals, 'critical')} against {theirs.criticals}, and more criticals wins outright."
    level = f", with {plural(ours.criticals, 'critical')} each" if ours.criticals else ""
    return f"{plural(ours.successes, 'success', 'successes')} against {theirs.successes}{level}."
