"""Where the subject of a painted scene probably stands."""

from PIL import Image, ImageDraw, ImageFilter

from bot.pictures.grid import Grid, Shape

_COARSE = 20


def find_subject(image: Image.Image, grid: Grid, paint: Shape) -> Shape:
    """An oval near the middle of the paint, drawn towards where the contrast is."""
    left, top, right, bottom = grid.bounds(paint)
    small = image.convert("L").resize((grid.columns, grid.rows), Image.Resampling.BOX)
    edges = small.filter(ImageFilter.SMOOTH).filter(ImageFilter.FIND_EDGES)
    inner = edges.crop((left + 1, top + 1, right - 1, bottom - 1))
    total, centre = 0.0, 0j
    for index, level in enumerate(inner.resize((_COARSE, _COARSE), Image.Resampling.BOX).tobytes()):
        spot = complex(index % _COARSE + 0.5, index // _COARSE + 0.5) / _COARSE
        weight = (level + 1) ** 2 * max(1 - 3 * abs(spot - (0.5 + 0.5j)) ** 2, 0)
        total += weight
        centre += weight * spot
    x, y = left + centre.real / total * (right - left), top + centre.imag / total * (bottom - top)
    across, down = 0.36 * (right - left), 0.41 * (bottom - top)
    oval = Image.new("L", small.size)
    ImageDraw.Draw(oval).ellipse((x - across, y - down, x + across, y + down), 255)
    return grid.where(oval, 255) & paint or paint
