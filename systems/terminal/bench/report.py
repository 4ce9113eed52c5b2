"""The figures of `bench` as tables."""

import math
from typing import Any

from systems.terminal.output import say, say_table
from systems.wording import plural


def say_report(figures: dict[str, Any]) -> None:
    machine = figures["machine"]
    say(f"Python {machine['python']}, {machine['system']}, {plural(machine['cores'] or 1, 'core')}")
    say()
    _say_play(figures["scenarios"], figures["catanatron"])
    say()
    _say_saves(figures["scenarios"])
    say()
    if figures["growth"]:
        _say_growth(figures["growth"])
        say()
    if figures["windows"]:
        _say_windows(figures["windows"])
        say()
    if launch := figures["launch"]:
        menu, bare = launch["menu_ms"], launch["bare_window_ms"]
        say(f"Launch to menu: {menu:.0f} ms, {menu / bare:.1f}× a bare pygame window ({bare:.0f} ms)")
    jobs = figures["jobs"]
    gain = jobs["one_job_seconds"] / jobs["two_jobs_seconds"]
    games = f"{plural(jobs['games'], 'game')} of {jobs['scenario']}"
    rounds = ", ".join(f"{it:.2f}" for it in jobs["gains"])
    say(f"simulate --jobs 2: {gain:.2f}× one job, over {games} (by round: {rounds})")
    say(f"Plain arithmetic in two processes: {jobs['arithmetic_gain']:.2f}× one")


def _say_play(scenarios: dict[str, Any], peer: dict[str, float] | None) -> None:
    def beside(value: float, key: str, baseline: float | None = None) -> str:
        return f"{value:,.0f}" + (f" ({value / (baseline or peer[key]):.2f}×)" if peer else "")

    def quickest(figures: dict[str, float]) -> float | None:
        """Catanatron's copy is timed both alone and in turn with ours. The harder to match counts."""
        return min(peer[copy], figures.get(f"peer_{copy}", math.inf)) if peer else None

    rate, copy = "decisions_per_second", "copy_us"
    rows = [
        (
            name,
            beside(it[rate], rate, it.get(f"peer_{rate}")),
            beside(it[copy], copy, quickest(it)),
            beside(it["rewind_us"], copy, quickest(it)),
        )
        for name, it in scenarios.items()
    ]
    if peer:
        rows.append(("Catanatron", beside(peer[rate], rate), beside(peer[copy], copy), ""))
    say_table(rows, ("Random play", "Decisions a second", "Copy, µs", "Rewind, µs"), right=(1, 2, 3))
    if not peer:
        say("For Catanatron's figures beside these, install the `bench` extra.")


def _say_saves(scenarios: dict[str, Any]) -> None:
    keys = "autosave_us", "slowest_autosave_us", "append_us"
    rows = [(name, *(f"{it[key]:,.0f}" for key in keys)) for name, it in scenarios.items()]
    say_table(rows, ("Autosave", "Median, µs", "Slowest 1%, µs", "Plain append, µs"), right=(1, 2, 3))


def _say_growth(sizes: dict[str, Any]) -> None:
    keys = "load_ms", "decision_ms"
    rows = [
        (
            f"{it['hexes']} hexes, {it['models']} models",
            *(f"{it[key]:.2f} ({it[key] / sizes['normal'][key]:.1f}×)" for key in keys),
        )
        for it in sizes.values()
    ]
    say_table(rows, ("Hex map", "Load, ms", "A decision, ms"), right=(1, 2))


def _say_windows(windows: dict[str, Any]) -> None:
    rows = [
        (
            f"{name}, {activity}",
            str(it["count"]),
            f"{it['blit_ms']:.2f}",
            *(f"{it[key]:.1f} ({it[key] / it['blit_ms']:.0f}×)" for key in ("median_ms", "slowest_ms")),
        )
        for name, window in windows.items()
        for activity, it in window["frames"].items()
    ]
    say_table(
        rows, ("Frames at 1920×1080", "Count", "Blit, ms", "Median, ms", "Slowest 1%, ms"), right=(1, 2, 3, 4)
    )
    say()
    pointing = [
        (f"{name}, {what}", f"{it['median_ms']:.1f}", f"{it['slowest_ms']:.1f}")
        for name, window in windows.items()
        for what, it in window.get("pointing", {}).items()
    ]
    if pointing:
        say_table(pointing, ("Pointing, with its frame", "Median, ms", "Slowest 1%, ms"), right=(1, 2))
        say()
    rows = [
        (name, f"{it['memory_mb']:.0f}" if it["memory_mb"] else "unknown", f"{it['idle_share']:.1%}")
        for name, it in windows.items()
    ]
    say_table(rows, ("Window", "Peak memory, MB", "Left alone, of a core"), right=(1, 2))
