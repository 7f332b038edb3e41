"""Each die's way from the edge of the page to its landing."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from bot.physics import Tumble, toss
from bot.render.canvas import direction
from bot.render.die import Die
from bot.render.scene import Scene
from bot.rules.landing import Landing

_FRAMES = 23
_HANDFUL_FRAMES = 17  # Smaller dice settle sooner.
_HANDFUL_TOSSES = 4
_CLEARANCE = 1.0


def flights(
    scene: Scene, landings: Sequence[Landing], seed: int, animated: bool
) -> list[list[Die]]:
    """Each die frame by frame. The last is at rest, and is all there is if not `animated`."""
    rng = Random(seed)
    frames = _FRAMES if len(landings) == 1 else _HANDFUL_FRAMES
    # A handful shares a few tosses: turned different ways, nobody can tell.
    tumbles = [toss(rng).filmed(frames) for _ in range(min(len(landings), _HANDFUL_TOSSES))]
    width, height = scene.page.size
    hand = 1j if height < width else rng.choice((-1, 1))
    dice = []
    for landing in landings:
        corners = [scene.pixel(corner) for corner in landing.corners]
        centre = sum(corners) / 3
        ways = [(tumble, turn) for tumble in tumbles for turn in tumble.turns(corners)]
        if len(landings) == 1:
            tumble, turn = min(ways, key=lambda way: abs(math.log(_stretch(scene, centre, *way))))
        else:
            tumble, turn = min(ways, key=lambda way: abs(cmath.phase(way[0].run * way[1] / hand)))
        stretch = max(_stretch(scene, centre, tumble, turn), 1)
        shown = tumble if animated else Tumble(tumble.poses[-1:])
        dice.append(
            [Die(pose, abs(turn)) for pose in shown.ending_on(corners, turn, stretch).poses]
        )
    return dice


def to_edge(size: tuple[int, int], start: complex, way: complex, beyond: float = 0) -> float:
    """Pixels from `start`, going this way, until it is `beyond` pixels off the page."""
    way = direction(way)
    return min(
        ((side + beyond if step > 0 else -beyond) - at) / step
        for at, step, side in ((start.real, way.real, size[0]), (start.imag, way.imag, size[1]))
        if step
    )


def _stretch(scene: Scene, centre: complex, tumble: Tumble, turn: complex) -> float:
    """How many times its own run this tumble needs, to start just off the page."""
    run = tumble.run * turn
    return max(to_edge(scene.page.size, centre, run, _CLEARANCE * abs(turn)), 1) / abs(run)
