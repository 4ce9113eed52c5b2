"""Makes the window's sounds from the voices in `assets/sounds/sounds.toml`."""

import numpy as np

from assets import ROOT
from assets.reader import Record, read_record


class Voice(Record, frozen=True):
    pitch: tuple[float, ...]
    seconds: float
    level: float
    at: float = 0
    noise: float = 0
    swell: float = 0.002


def recipes() -> dict[str, tuple[Voice, ...]]:
    return read_record(ROOT / "sounds" / "sounds.toml", dict[str, tuple[Voice, ...]])


def samples(voices: tuple[Voice, ...], rate: int) -> bytes:
    """One channel of signed 16-bit samples."""
    hiss = np.random.default_rng(0)
    mix = np.zeros(int(rate * max(voice.at + voice.seconds for voice in voices)) + 2)
    for voice in voices:
        share = np.linspace(0, 1, int(rate * voice.seconds))
        pitch = np.interp(share, np.linspace(0, 1, len(voice.pitch)), voice.pitch)
        tone = np.sin(2 * np.pi * np.cumsum(pitch) / rate)
        knots = max(2, int(pitch.mean() * voice.seconds))
        flutter = np.interp(share, np.linspace(0, 1, knots), hiss.uniform(-1.6, 1.6, knots))
        envelope = np.minimum(1, share * voice.seconds / voice.swell) * (1 - share) ** 2
        start = int(rate * voice.at)
        mix[start : start + len(share)] += voice.level * envelope * tone * (1 + voice.noise * (flutter - 1))
    return (np.tanh(mix) * 32767).astype(np.int16).tobytes()
