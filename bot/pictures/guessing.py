"""A first guess at where a creature's parts are."""

import cmath
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.pictures.figure import Setting, find_figure
from bot.pictures.fitting import Place, Silhouette
from bot.pictures.grid import Grid, Shape
from bot.pictures.picture import Picture, decode
from bot.pictures.poses import POSES, View
from bot.pictures.scene import find_subject
from bot.rules.body import Kind, Part, Plan, Point
from bot.rules.parts import read_parts

# How thick each kind of part is at its root and its tip, against the thickest of the body.
_BULK = {
    Kind.HEAD: (0.65, 0.45),
    Kind.TORSO: (0.95, 0.95),
    Kind.ARM: (0.45, 0.25),
    Kind.LEG: (0.4, 0.2),
    Kind.WING: (0.8, 0.6),
    Kind.TAIL: (0.35, 0.1),
    Kind.OTHER: (0.9, 0.9),
}
_TURNS = 8

Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class _Stance:
    """A pose turned one way. `heading` counts eighths of a turn from up; None faces the viewer."""

    parts: tuple[Part, ...]
    heading: int | None


def guess_parts(picture: Picture, plan: Plan, flipped: bool = False) -> tuple[Part, ...]:
    """Lay the plan's best-fitting pose on the figure. `flipped` makes it face the other way."""
    image = decode(picture)
    grid = Grid(image.size)
    figure = find_figure(image, grid)
    in_scene = figure.setting is Setting.SCENE
    shape = find_subject(image, grid, figure.shape) if in_scene else _main_mass(grid, figure.shape)
    silhouette = Silhouette(grid, shape)
    box = _frame(grid, shape, plan)
    poses = {stance: _joints(stance, box, silhouette) for stance in _stances(plan)}
    ranked = sorted(poses, key=lambda stance: silhouette.fit(poses[stance], rounds=1).misfit)
    best = ranked[0]
    if flipped and best.heading is not None:
        opposite = (best.heading + _TURNS // 2) % _TURNS
        best = next(stance for stance in ranked if stance.heading == opposite)
    joints = iter(silhouette.fit(poses[best], rounds=3).joints)

    def spot(joint: Place) -> Point:
        cell = int(joint[0] * silhouette.size), int(joint[1] * silhouette.size)
        x, y = grid.nearest(cell, shape) or cell
        return min(round((x + 0.5) / grid.columns, 2), 0.99), min(
            round((y + 0.5) / grid.rows, 2), 0.99
        )

    parts = tuple(
        replace(part, spots=tuple(dict.fromkeys([spot(next(joints)) for _ in part.spots])))
        for part in best.parts
    )
    # A figure that faced the viewer, flipped, is seen from behind.
    return _sides_swapped(parts) if flipped and best.heading is None else parts


def _main_mass(grid: Grid, shape: Shape) -> Shape:
    """The figure without captions, signatures and sparks."""
    return max(grid.pieces(grid.grown(shape, 2)), key=int.bit_count) & shape


def _frame(grid: Grid, shape: Shape, plan: Plan) -> Box:
    """The box that the pose is stretched over."""
    left, top, right, bottom = grid.bounds(shape)
    if plan is not Plan.HUMANOID:
        return left, top, right, bottom
    # Spears, swords and horns stick out past the body, but are thin.
    stout = grid.bounds(grid.thick(shape, grid.depth(shape) // 5))
    return stout[0], stout[1], stout[2], bottom


def _stances(plan: Plan) -> Iterator[_Stance]:
    for text, view in POSES[plan].items():
        parts = read_parts(text)
        if view is View.ABOVE:
            for heading in range(_TURNS):
                yield _Stance(_turned(parts, heading), heading)
        else:
            mirrored = tuple(
                replace(part, spots=tuple((round(1 - x, 2), y) for x, y in part.spots))
                for part in parts
            )
            yield _Stance(parts, 6 if view is View.SIDE else None)
            yield _Stance(_sides_swapped(mirrored), 2 if view is View.SIDE else None)


def _turned(parts: tuple[Part, ...], heading: int) -> tuple[Part, ...]:
    def turned(spot: Point) -> Point:
        arm = complex(spot[0] - 0.5, spot[1] - 0.5) * cmath.rect(1, math.tau * heading / _TURNS)
        return 0.5 + arm.real, 0.5 + arm.imag

    return tuple(replace(part, spots=tuple(map(turned, part.spots))) for part in parts)


def _sides_swapped(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    spots = {part.name: part.spots for part in parts}
    other = {"left": "right", "right": "left"}
    return tuple(
        replace(part, spots=spots[re.sub("left|right", lambda side: other[side[0]], part.name)])
        for part in parts
    )


def _joints(stance: _Stance, box: Box, silhouette: Silhouette) -> list[Place]:
    left, top, right, bottom = box
    joints = []
    for part in stance.parts:
        root, tip = (0.3, 0.3) if part.name.endswith("fin") else _BULK[part.kind]
        for index, (x, y) in enumerate(part.spots):
            bulk = root + (tip - root) * index / max(len(part.spots) - 1, 1)
            joints.append(
                silhouette.place(left + x * (right - left), top + y * (bottom - top), bulk)
            )
    return joints
