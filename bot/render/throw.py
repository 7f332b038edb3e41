"""A throw, as an animation or as its last frame."""

from collections.abc import Iterator, Sequence

from PIL import Image

from bot.render.canvas import Box, Canvas
from bot.render.die import Die
from bot.render.encoding import Patch, animation, patch, still
from bot.render.flight import flights
from bot.render.result import Result
from bot.render.scene import Drawing, Scene
from bot.rules.landing import Landing

# Milliseconds. Browsers slow any frame of 10 or less to 100.
_GLIMPSE = 20
_FRAME = 40
_PAUSE = 200
_HELD = 60_000

_QUALITY = 42
_MOVING_QUALITY = 26


def draw_throw(
    scene: Scene,
    landings: Sequence[Landing],
    seed: int,
    *,
    animated: bool = True,
    picked: int | None = None,
) -> Drawing:
    """The dice tumble to `landings`. Of several, the one `picked` is shown as the blow."""
    dice = flights(scene, landings, seed, animated)
    result = Result(scene, landings, picked)
    page = scene.page.copy()
    result.draw_before(Canvas(page))
    after = Canvas(page.copy() if animated else page)
    result.draw_after(after, [flight[-1] for flight in dice])
    if not animated:
        return still(after.image)

    result.draw_old_wound(Canvas(page))
    # A client that does not animate shows the first frame, so that is the result too.
    first = patch(after.image, [Box.at(0, 0, page.size)], _QUALITY)
    wipe = patch(page, after.touched, _MOVING_QUALITY)
    # More dice change more of each frame, and leave less time to look at any part of it.
    *moving, resting = _tumbling(page, dice, max(_MOVING_QUALITY + 1 - 2 * len(dice), 3))
    last = first
    if len(dice) == 1:
        last = patch(after.image, [*after.touched, resting.box], _QUALITY)
    frames = [(first, _GLIMPSE), *((frame, _FRAME) for frame in (wipe, *moving))]
    return animation(page.size, [*frames, (resting, _PAUSE), (last, _HELD)])


def _tumbling(page: Image.Image, dice: list[list[Die]], quality: int) -> Iterator[Patch]:
    """Each frame covers where the dice were in the one before, and where they are now."""
    screen = page.copy()
    stale: list[Box] = []
    for moment in list(zip(*dice, strict=True))[1:]:
        canvas = Canvas(screen)
        for die in moment:
            die.draw_shadow(canvas)
        for die in sorted(moment, key=lambda die: die.lift):
            die.draw(canvas)
        if stale or canvas.touched:
            yield patch(screen, stale + canvas.touched, quality)
        stale = canvas.touched
        for box in stale:
            screen.paste(page.crop(box), box)
