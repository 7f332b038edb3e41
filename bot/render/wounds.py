"""Wounds on the body. Each kind has its own pattern and shape, so none rests on colour alone."""

import cmath
import math
from collections.abc import Collection
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from bot.render.areas import Area, Wash, cells_of, paint
from bot.render.canvas import BLOOD, INK, IVORY, Box, Canvas, Colour
from bot.render.scene import Scene
from bot.rules.body import Condition

_FLUSHED: Wash = ((70, (*BLOOD, 0)), (170, (215, 40, 40, 70)))
_DEADENED: Wash = ((70, (*INK, 0)), (130, (52, 46, 62, 150)))
_INSIDE: Wash = ((100, (*INK, 0)), (140, (*INK, 150)))
_WHOLE: Wash = ((40, (*INK, 0)), (120, (*INK, 255)))
_OUTLINE: Wash = ((70, (*INK, 0)), (105, (*INK, 170)), (135, (*INK, 170)), (165, (*INK, 0)))
_STUMP: Wash = (
    (70, (*IVORY, 0)),
    (82, (*IVORY, 255)),
    (94, (*IVORY, 255)),
    (106, (214, 30, 36, 255)),
    (250, (110, 6, 16, 255)),
)


def draw_conditions(canvas: Canvas, scene: Scene, locations: Collection[int]) -> None:
    if scene.zones is None:
        return
    for condition, draw in (
        (Condition.WOUNDED, _wounded),
        (Condition.USELESS, _useless),
        (Condition.SEVERED, _severed),
    ):
        for location in locations:
            if scene.labels[location].condition is condition:
                margin = 5 if condition is Condition.SEVERED else 2
                draw(canvas, scene, Area.of(scene.zones, location, margin))


def _wounded(canvas: Canvas, scene: Scene, area: Area) -> None:
    area.paint(canvas, _FLUSHED)
    draw_gashes(canvas, scene, area)


def draw_gashes(canvas: Canvas, scene: Scene, area: Area) -> None:
    heart, way = area.heart(scene.crosshair), cmath.rect(_mark_size(scene, area), -1.0)
    gashes = [
        _gash(heart + way * complex(0.1 * side, 0.44 * side), way * (1 - 0.2 * abs(side)))
        for side in (-1, 0, 1)
    ]
    canvas.shapes(gashes, BLOOD, IVORY)


def _useless(canvas: Canvas, scene: Scene, area: Area) -> None:
    """Dark, hatched and crossed out."""
    area.paint(canvas, _DEADENED)
    hatching = ImageChops.multiply(area.mask(_INSIDE), _stripes(area.box, 11, 2))
    canvas.paste(IVORY, area.box, hatching)
    heart, arm = (
        area.heart(scene.crosshair),
        cmath.rect(_mark_size(scene, area) * 0.75, math.pi / 4),
    )
    cross = [(heart - way, heart + way) for way in (arm, arm * 1j)]
    canvas.lines(cross, 9 * scene.scale, BLOOD, IVORY)


def _severed(canvas: Canvas, scene: Scene, area: Area) -> None:
    """Blank paper, with a dotted line where it was and a stump where it was cut."""
    left = [n for n, label in enumerate(scene.labels) if label.condition is not Condition.SEVERED]
    rest = cells_of(area.zones, left).crop(area.window)
    # Outlines and stray hairs lie just outside a zone, and have to go with it.
    gone = ImageChops.subtract(_grown(area.cells, 2), rest)
    paper = _paper_round(scene, area)
    canvas.paste(paper, area.box, Area(area.zones, area.window, gone).mask(_WHOLE))
    dots = ImageChops.multiply(area.mask(_OUTLINE), _checks(area.box))
    canvas.paste(INK if sum(paper) > 380 else IVORY, area.box, dots)
    cut = _grown(ImageChops.darker(area.cells, _grown(rest, 1)), 1)
    if cut.getbbox():
        depth = Area(area.zones, area.window, cut).depth
        paint(canvas, area.box, ImageChops.multiply(depth, _ragged(area.box)), _STUMP)


def _paper_round(scene: Scene, area: Area) -> Colour:
    """The commonest colour behind the creature, close to this area."""
    body = cells_of(area.zones, range(len(scene.labels))).crop(area.window)
    blank = ImageChops.invert(body)
    if not blank.getbbox():
        return IVORY
    near = scene.page.resize(blank.size, Image.Resampling.NEAREST, area.box)
    red, green, blue = ImageStat.Stat(near, blank).median
    return red, green, blue


def _mark_size(scene: Scene, area: Area) -> float:
    return min(max(area.breadth * 0.3, 25 * scene.scale), 40 * scene.scale)


def _gash(middle: complex, way: complex) -> list[complex]:
    curve = (-1, -0.4 - 0.17j, 0.35 - 0.18j, 1, 0.35 + 0.04j, -0.4 + 0.05j)
    return [middle + way * point for point in curve]


def _grown(cells: Image.Image, by: int) -> Image.Image:
    return cells.filter(ImageFilter.BoxBlur(by)).point([0] * 12 + [255] * 244)


def _ragged(box: Box) -> Image.Image:
    """Blotches that tear a smooth edge. They are the same each time, as a stump would be."""
    across, down = (side // 6 + 1 for side in box.size)
    blotches = bytes(Random(0).choices((185, 225, 255), k=across * down))
    noise = Image.frombytes("L", (across, down), blotches)
    return noise.resize(box.size, Image.Resampling.BILINEAR)


def _stripes(box: Box, period: int, width: int) -> Image.Image:
    """Diagonal stripes: each row is the one above, a pixel further on."""
    across, down = box.size
    beat = bytes([110, *[255] * (width - 1), 110]).ljust(period, b"\0")
    row = beat * ((across + down) // period + 1)
    return Image.frombytes("L", box.size, b"".join(row[y : y + across] for y in range(down)))


def _checks(box: Box) -> Image.Image:
    """Small squares, which break a line running any way into dashes."""
    board = Image.new("L", box.size, 255)
    draw = ImageDraw.Draw(board)
    for at in range(0, max(box.size), 12):
        draw.rectangle((at, 0, at + 3, board.height), 0)
        draw.rectangle((0, at, board.width, at + 3), 0)
    return board
