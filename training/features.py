"""What the model makes of each training picture, kept on disk since it is the slow part."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from bot.rules.body import Plan
from bot.rules.monster import Monster
from bot.service import stock
from bot.vision.arrays import Floats, resized
from bot.vision.backbone import Backbone, Patches
from training.samples import make_sample

SEED = 11
_UNCLUTTERED = 12
_PATCHES = (400, 500, 650)
# A skeleton shows through the cube, and the centipede's legs are marked as its body.
_MISLEADING = ("Cube", "Centipede")


@dataclass(frozen=True, slots=True)
class Lesson:
    """`shares` holds, for each patch, how much of it is scenery and then each of the parts."""

    monster: Monster
    mirrored: bool
    patches: Patches
    shares: Floats


def lessons(backbone: Backbone, cache: Path, rounds: int) -> Iterator[Lesson]:
    """Each stock drawing `rounds` times, and humanoids half as often again."""
    cache.mkdir(parents=True, exist_ok=True)
    for turn in range(rounds):
        for monster in stock.monsters():
            if monster.name in _MISLEADING:
                continue
            yield _lesson(backbone, cache, monster, 2 * turn)
            if monster.plan is Plan.HUMANOID and turn % 2:
                yield _lesson(backbone, cache, monster, 2 * turn + 1)


def _lesson(backbone: Backbone, cache: Path, monster: Monster, number: int) -> Lesson:
    marks = [(part.name, part.spots) for part in monster.parts]
    drawing = hashlib.sha256(f"{monster.picture} {marks}".encode()).hexdigest()[:12]
    path = cache / f"{drawing}-{number}.npz"
    if not path.exists():
        rng = np.random.default_rng([SEED, zlib.crc32(monster.name.encode()), number])
        sample = make_sample(rng, monster, cluttered=number >= _UNCLUTTERED)
        seen = backbone.describe(sample.image, int(rng.choice(_PATCHES)))
        each = sample.parts[..., None] == np.arange(len(monster.parts) + 1)
        rows, columns = seen.meaning.shape[:2]
        shares = resized(each * 1.0, (columns, rows), Image.Resampling.BOX)
        arrays = seen.meaning, seen.form, seen.whole, shares
        with path.with_suffix(".part").open("wb") as file:
            np.savez(file, *(array.astype(np.float16) for array in arrays), sample.mirrored)
        path.with_suffix(".part").replace(path)
    with np.load(path) as kept:
        meaning, form, whole, shares, mirrored = kept.values()
    return Lesson(monster, bool(mirrored), Patches(meaning, form, whole), shares)
