"""Small pictures of creatures with their wounds, kept so that a board is cheap to draw again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from threading import Lock

from PIL import Image

from bot.render.canvas import Canvas
from bot.render.closeup import CloseUp
from bot.render.scene import Label, Scene
from bot.render.wounds import draw_conditions
from bot.rules.body import Condition
from bot.rules.zones import Zones

MOST_PIXELS = 1_200_000  # About 5 MB, or three boards with no two creatures alike.


@dataclass(frozen=True)
class Portrait:
    """How a creature looks. `wounds` follows the order of `zones`.

    `key` names the picture, and `page` is asked to open it only if no small copy is kept.
    """

    key: str
    page: Callable[[], Image.Image]
    zones: Zones
    wounds: tuple[Condition, ...] = ()

    def drawn(self, size: tuple[int, int]) -> Image.Image:
        """The creature filling a frame of this size. It is shared: do not draw on it."""
        if all(wound is Condition.SOUND for wound in self.wounds):
            return self._unhurt(size).page
        return _kept.get((self.key, self.zones, size, self.wounds), lambda: self._hurt(size)).page

    def _unhurt(self, size: tuple[int, int]) -> Scene:
        def cut() -> Scene:
            close = CloseUp.of(self.zones, size)
            # No crosshair is drawn, so it lies where it pushes no wound aside.
            return Scene(close.page(self.page()), close.zones(), (), (-1, -1))

        return _kept.get((self.key, self.zones, size), cut)

    def _hurt(self, size: tuple[int, int]) -> Scene:
        scene = replace(self._unhurt(size), labels=tuple(Label("", each) for each in self.wounds))
        canvas = Canvas(scene.page.copy())
        draw_conditions(canvas, scene, range(len(self.wounds)))
        return replace(scene, page=canvas.image)


def forget_portraits() -> None:
    _kept.clear()


class _Kept:
    """The scenes that were used last, up to `MOST_PIXELS` in all. Drawing threads share it."""

    def __init__(self) -> None:
        self._scenes: OrderedDict[Hashable, Scene] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Scene]) -> Scene:
        with self._lock:
            if key in self._scenes:
                self._scenes.move_to_end(key)
                return self._scenes[key]
        scene = make()
        with self._lock:
            self._scenes[key] = scene
            pixels = sum(map(_pixels, self._scenes.values()))
            while pixels > MOST_PIXELS:
                pixels -= _pixels(self._scenes.popitem(last=False)[1])
        return scene

    def clear(self) -> None:
        with self._lock:
            self._scenes.clear()


def _pixels(scene: Scene) -> int:
    return scene.page.width * scene.page.height


_kept = _Kept()
