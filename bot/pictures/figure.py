"""Telling the creature from what lies behind it."""

from dataclasses import dataclass
from enum import Enum, auto

from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.pictures.grid import Grid, Shape

_FAINT = 22
_BOLD = 70


class Setting(Enum):
    CUT_OUT = auto()
    PAPER = auto()
    SCENE = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    """The cells where the creature may be. In a scene that is all the paint."""

    setting: Setting
    shape: Shape


def find_figure(image: Image.Image, grid: Grid, marks: Shape = 0) -> Figure:
    """`marks` are cells said to be on the creature. They settle what the drawing leaves in doubt."""
    half = image.reduce(2)
    if half.mode == "RGBA":
        alpha = half.getchannel("A")
        opaque = grid.where(alpha, max(int(ImageStat.Stat(alpha).extrema[0][1] * 0.6), 1))
        if (grid.edge & ~opaque).bit_count() > 0.1 * grid.edge.bit_count():
            if _is_outline(grid, grid.where(alpha, 200, 0.7), grid.where(alpha, _BOLD)):
                return _on_paper(alpha, grid, marks)
            if opaque:
                return Figure(Setting.SCENE if _is_panel(grid, opaque) else Setting.CUT_OUT, opaque)
    ink = _ink(half.convert("RGB"))
    if (grid.edge & grid.where(ink, _FAINT, 0.3)).bit_count() > 0.45 * grid.edge.bit_count():
        return Figure(Setting.SCENE, grid.whole)
    return _on_paper(ink, grid, marks)


def _is_outline(grid: Grid, solid: Shape, drawn: Shape) -> bool:
    """Whether the body is as transparent as its surroundings, with only strokes drawn."""
    strokes = grid.thick(solid, 3).bit_count() < 0.2 * drawn.bit_count()
    return strokes and solid.bit_count() < 0.55 * grid.filled(drawn, 2).bit_count()


def _is_panel(grid: Grid, shape: Shape) -> bool:
    """Whether this is a framed painting or a round token, whose edge is not the creature's."""
    left, top, right, bottom = grid.bounds(shape)
    disc = Image.new("L", (grid.columns, grid.rows))
    ImageDraw.Draw(disc).ellipse((left, top, right - 1, bottom - 1), 255)
    return any(
        (panel ^ shape).bit_count() < 0.04 * panel.bit_count()
        for panel in (grid.box(left, top, right, bottom), grid.where(disc, 255))
    )


def _ink(page: Image.Image) -> Image.Image:
    """How far each pixel is from the colour of the page's margin."""
    margin = Image.new("L", page.size, 255)
    margin.paste(0, (3, 3, page.width - 3, page.height - 3))
    paper = Image.new("RGB", page.size, tuple(ImageStat.Stat(page, margin).median))
    red, green, blue = ImageChops.difference(page, paper).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _on_paper(ink: Image.Image, grid: Grid, marks: Shape) -> Figure:
    faint, bold = grid.where(ink, _FAINT, 0.2), grid.where(ink, _BOLD)
    _, top, _, bottom = grid.bounds(faint)
    low = grid.box(0, top + (bottom - top) * 3 // 5, grid.columns, grid.rows)
    near = grid.grown(marks, 4)
    # Low on the page a pale wash with no outline is a shadow, unless the whole drawing is pale.
    pale = grid.filled(bold, 1).bit_count() < 0.4 * faint.bit_count()
    drawn = faint if pale else bold | faint & (~low | near)
    shape = grid.filled(drawn, 1)
    if _is_panel(grid, shape):
        return Figure(Setting.SCENE, shape)
    # An outline with wide breaks still holds the body, if a mark says so.
    loose = grid.thick(grid.filled(drawn, 5) & ~shape, 2)
    shape |= grid.grown(grid.flood(marks & grid.shrunk(loose, 3), loose), 1)
    shape &= ~_gaps(grid, shape, faint, low, marks)
    shape &= ~(_level_strokes(grid, shape) & low & ~near)
    shape = _without_strays(grid, shape, near)
    if shape.bit_count() < 0.01 * grid.whole.bit_count():
        return Figure(Setting.SCENE, grid.whole)
    return Figure(Setting.PAPER, shape)


def _gaps(grid: Grid, shape: Shape, drawn: Shape, low: Shape, marks: Shape) -> Shape:
    """Paper that is enclosed only by the legs and the line of the ground."""
    blank = shape & ~drawn
    outside = grid.whole & ~shape | grid.box(0, grid.rows - 1, grid.columns, grid.rows)
    floor = 0
    for rows in range(1, 8):
        floor |= outside >> rows * grid.stride & low
    gaps = 0
    for pocket in grid.pieces(grid.thick(blank, 2)):
        area = pocket.bit_count()
        left, _, right, _ = grid.bounds(pocket & floor)
        if (
            pocket & floor
            and right - left > 12
            and area < 0.35 * shape.bit_count()
            and (pocket & low).bit_count() > 0.5 * area
            and not marks & grid.shrunk(pocket, 3)
        ):
            gaps |= grid.grown(pocket, 2) & blank
    return gaps


def _level_strokes(grid: Grid, shape: Shape) -> Shape:
    """Thin strokes that run across the page, as the ground and the horizon do."""
    down = grid.stride
    tall = shape & shape >> down & shape >> 2 * down & shape >> 3 * down
    thin = shape & ~(tall | tall << down | tall << 2 * down | tall << 3 * down)
    long = thin & thin >> 1 & thin >> 2 & thin >> 3
    return long | long << 1 | long << 2 | long << 3


def _without_strays(grid: Grid, shape: Shape, near: Shape) -> Shape:
    """The pieces that the marks touch; failing that, the largest."""
    return grid.flood(near, shape) or max(grid.pieces(shape), key=int.bit_count, default=0)
