"""Values in, image bytes out. It decides nothing."""

from bot.render.panels import MOST_STRUCK, Struck, draw_round
from bot.render.printout import draw_print
from bot.render.scene import Drawing, Label, Scene
from bot.render.sheet import draw_sheet, draw_wounds
from bot.render.throw import draw_hits, draw_throw

__all__ = [
    "MOST_STRUCK",
    "Drawing",
    "Label",
    "Scene",
    "Struck",
    "draw_hits",
    "draw_print",
    "draw_round",
    "draw_sheet",
    "draw_throw",
    "draw_wounds",
]
