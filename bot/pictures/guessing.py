"""A first guess at where a creature's parts are."""

from dataclasses import replace

from bot.pictures.figure import find_figure
from bot.pictures.grid import Grid
from bot.pictures.picture import Picture, decode
from bot.pictures.poses import POSES
from bot.rules.body import Part, Plan, Point
from bot.rules.parts import read_parts


def guess_parts(picture: Picture, plan: Plan, flipped: bool = False) -> tuple[Part, ...]:
    image = decode(picture)
    grid = Grid(image.size)
    left, top, right, bottom = grid.bounds(find_figure(image, grid).shape)

    def placed(spot: Point) -> Point:
        x = left + (1 - spot[0] if flipped else spot[0]) * (right - left)
        y = top + spot[1] * (bottom - top)
        return round(x / grid.columns, 2), round(y / grid.rows, 2)

    pose = read_parts(POSES[plan][0])
    return tuple(replace(part, spots=tuple(map(placed, part.spots))) for part in pose)
