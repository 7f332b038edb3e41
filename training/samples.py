"""One training picture: a stock drawing, bent, restyled and put somewhere, with its zones."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from bot.pictures import find_zones
from bot.pictures.picture import PARCHMENT, decode
from bot.rules.body import Kind, Plan
from bot.rules.monster import Monster
from bot.service import stock
from bot.vision.arrays import Floats, Ints, filled_from
from training import styles
from training.furniture import furnished
from training.paint import Size, clouds, colour, over, texture, to_canvas, to_image
from training.posing import Puppet, posed
from training.scenery import scenery, with_caption, with_ground

_SIDE = 350
_ROOM = 60  # For limbs to swing into.


@dataclass(frozen=True, slots=True)
class Sample:
    """`parts` holds 0 for scenery, or one more than the index of the monster's part."""

    image: Image.Image
    parts: Ints
    mirrored: bool


def make_sample(rng: Generator, monster: Monster, cluttered: bool) -> Sample:
    drawing, parts = _drawing(monster)
    if rng.random() < (0.8 if monster.plan is Plan.HUMANOID else 0.5):
        puppet = posed(rng, Puppet(drawing, parts), monster)
        drawing, parts = puppet.drawing, puppet.parts
    box = drawing.getbbox() or (0, 0, *drawing.size)
    drawing, parts = drawing.crop(box), parts[box[1] : box[3], box[0] : box[2]]
    mirrored = bool(rng.random() < 0.5)
    if mirrored:
        drawing, parts = ImageOps.mirror(drawing), parts[:, ::-1]
    drawing, parts = _framed(rng, drawing, parts, monster)
    parts, layers = _bent(rng, parts, to_canvas(drawing))
    style = rng.choice(["painted", "solid", "drawn", "ink", "pencil", "pixel"], p=_STYLE_SHARES)
    if style in ("painted", "solid") or rng.random() < 0.3:
        creature = styles.modelled(rng, layers[..., :3], parts)
    else:
        creature = styles.recoloured(rng, layers[..., :3])
    in_scene = rng.random() < (0.75 if style in ("painted", "solid") else 0.35)
    canvas = _backdrop(rng, drawing.size, in_scene, white=style in ("ink", "pencil"))
    if rng.random() < 0.4:
        canvas = _grounded(rng, canvas, parts)
    if cluttered and (in_scene or rng.random() < 0.4):
        canvas = furnished(rng, canvas, parts)
    canvas = over(canvas, creature, ndimage.gaussian_filter(layers[..., 3], rng.uniform(0, 0.9)))
    if in_scene:
        canvas = styles.graded(rng, canvas)
    if style in _FINISHES:
        canvas = _FINISHES[style](rng, canvas)
    if rng.random() < 0.1:
        canvas, parts = _token(rng, canvas, parts)
    elif rng.random() < 0.15:
        canvas = with_caption(rng, canvas)
    return Sample(to_image(canvas), parts, mirrored)


@cache
def _drawing(monster: Monster) -> tuple[Image.Image, Ints]:
    picture = stock.picture_of(monster)
    drawing, zones = decode(picture).convert("RGBA"), find_zones(picture, monster.parts)
    drawing.thumbnail((440, 440))
    cells = np.frombuffer(zones.cells, np.uint8).reshape(zones.rows, zones.columns)
    spread = Image.fromarray(filled_from(cells, cells > 0))
    parts = np.asarray(spread.resize(drawing.size, Image.Resampling.NEAREST))
    parts = parts * (np.asarray(drawing)[..., 3] > 127)
    return ImageOps.expand(drawing, _ROOM), np.pad(parts, _ROOM)


def _framed(
    rng: Generator, drawing: Image.Image, parts: Ints, monster: Monster
) -> tuple[Image.Image, Ints]:
    """The whole creature, near or far, or a portrait that leaves some of it out."""
    width, height = drawing.size
    middle = np.array([width, height]) / 2
    view = (
        np.array([width, height])
        * rng.choice([1, 1.05, 1.15, 1.3, 1.7])
        * rng.uniform(0.95, 1.2, 2)
    )
    heads = [at + 1 for at, part in enumerate(monster.parts) if part.kind is Kind.HEAD]
    if heads and rng.random() < (0.4 if monster.plan is Plan.HUMANOID else 0.15):
        closeness = rng.uniform(0.15, 0.65)
        head = np.argwhere(np.isin(parts, heads)).mean(0)[::-1]
        middle += (head - middle) * min(closeness * 1.1, 0.8)
        view = np.array([rng.uniform(0.8, 1.2), 1]) * max(width, height) * (1 - closeness)
        crown = np.nonzero(np.isin(parts, heads))[0].min()
        middle[1] = min(middle[1], crown + view[1] * rng.uniform(0.36, 0.48))
    else:
        view = np.maximum(view, view.max() * rng.uniform(0.55, 1))
        middle += rng.uniform(-0.4, 0.4, 2) * np.maximum(view - (width, height), 30)
    scale = math.sqrt(view.prod()) / _SIDE
    size = round(view[0] / scale), round(view[1] / scale)
    crawls = monster.plan in (Plan.SPIDER, Plan.INSECT, Plan.SNAKE, Plan.FISH, Plan.BIRD)
    turn = rng.normal(0, 0.6 if crawls else 0.17)
    squeeze = math.exp(rng.normal(0, 0.1))
    axes = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    axes = axes * (squeeze, 1 / squeeze) * scale
    matrix = np.column_stack([axes, middle - axes @ size / 2])
    double = (matrix * (0.5, 0.5, 1)).ravel().tolist()
    affine = Image.Transform.AFFINE
    large = drawing.transform((size[0] * 2, size[1] * 2), affine, double, Image.Resampling.BILINEAR)
    zones = Image.fromarray(parts).transform(size, affine, matrix.ravel().tolist())
    return large.reduce(2), np.asarray(zones)


def _bent(rng: Generator, parts: Ints, layers: Floats) -> tuple[Ints, Floats]:
    """Another pose and build: smooth waves, and a head that is often smaller than we draw them."""
    size = parts.shape[1], parts.shape[0]
    sway = rng.uniform(2, 13)
    places = np.indices(parts.shape) + np.stack([clouds(rng, size, 0.22) for _ in "yx"]) * sway
    if (first := parts == 1).any():
        offsets = places - np.argwhere(first).mean(0)[:, None, None]
        near = np.exp(-np.square(offsets).sum(0) / (1.5 * first.sum()))
        places += offsets * near * rng.uniform(0, 0.7)
    planes = [
        ndimage.map_coordinates(plane, places, order=1, mode="nearest")
        for plane in layers.transpose(2, 0, 1)
    ]
    return ndimage.map_coordinates(parts, places, order=0, mode="nearest"), np.stack(planes, -1)


def _backdrop(rng: Generator, size: Size, in_scene: bool, white: bool) -> Floats:
    if in_scene:
        return scenery(rng, size)
    if not white and rng.random() < 0.4:
        return texture(rng, size, colour(rng))
    paper = "white" if white or rng.random() < 0.3 else PARCHMENT
    return to_canvas(Image.new("RGB", size, paper))


def _grounded(rng: Generator, canvas: Floats, parts: Ints) -> Floats:
    height, width = parts.shape
    feet = np.nonzero(parts)[0].max()
    down, across = np.indices(parts.shape)
    shadow = np.exp(-(((down - feet + 8) / 14) ** 4) - ((across / width - 0.5) * 3) ** 4)
    canvas = over(canvas, canvas * 0, shadow * rng.uniform(0.1, 0.7))
    return with_ground(rng, canvas, feet / height - 0.03)


def _token(rng: Generator, canvas: Floats, parts: Ints) -> tuple[Floats, Ints]:
    """A round token with a rim."""
    size = parts.shape[1], parts.shape[0]
    radius, rim = min(size) / 2, int(rng.integers(5, 24))
    rings = Image.new("L", size)
    ImageDraw.Draw(rings).circle((size[0] / 2, size[1] / 2), radius, 2, 1, rim)
    ring = np.asarray(rings)
    canvas = over(canvas, texture(rng, size, colour(rng)), (ring == 1) * 1.0)
    return over(canvas, _backdrop(rng, size, False, False), (ring == 0) * 1.0), parts * (ring == 2)


_STYLE_SHARES = (0.3, 0.33, 0.12, 0.14, 0.05, 0.06)
_FINISHES = {
    "painted": styles.painted,
    "ink": styles.inked,
    "pencil": styles.pencilled,
    "pixel": styles.pixelated,
}
