"""The small layers that we train ourselves, which read a patch's description as anatomy."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np

from bot.vision.arrays import Floats, Ints
from bot.vision.backbone import Patches

FILE = Path(__file__).parents[2] / "assets" / "vision" / "heads.npz"


class Sort(IntEnum):
    """What a patch of a creature can be. `LEG` is any leg but a beast's foreleg."""

    HEAD = 0
    TORSO = 1
    ARM = 2
    FORELEG = 3
    LEG = 4
    WING = 5
    TAIL = 6
    FIN = 7
    SHELL = 8


@dataclass(frozen=True, slots=True)
class Heads:
    """Each head is a matrix, with a last row that is added to its product.

    `hidden` reads `inputs`, and the two after it read `hidden_layer`.
    `figure` scores creature against scenery, and `sorts` each `Sort`. `left` scores an upright
    creature's own left against its right, and `near` a beast's near limbs against its far ones.
    `drawings` scores the likeness of a `summary` to each stock drawing, and `plans` holds the
    index of each drawing's `Plan`.
    """

    hidden: Floats
    figure: Floats
    sorts: Floats
    left: Floats
    near: Floats
    drawings: Floats
    plans: Ints

    def save(self) -> None:
        np.savez(FILE, **{each.name: getattr(self, each.name) for each in fields(self)})


@cache
def trained_heads() -> Heads:
    with np.load(FILE) as file:
        return Heads(**file)


def inputs(patches: Patches) -> Floats:
    """What the heads read, with both layers brought to one scale."""
    return np.concatenate([patches.meaning / 2.4, patches.form * 0.7], -1, dtype=np.float32)


def summary(patches: Patches, figure: Floats) -> Floats:
    """The creature as a whole, given how much of each patch it covers."""
    mean = np.tensordot(figure / (figure.sum() + 1e-6), patches.meaning.astype(np.float32), 2)
    return np.concatenate([mean, patches.whole * 0.5], dtype=np.float32) / 2.4


def scores(head: Floats, read: Floats) -> Floats:
    return np.asarray(read @ head[:-1] + head[-1])


def hidden_layer(hidden: Floats, read: Floats) -> Floats:
    return np.maximum(scores(hidden, read), 0)
