"""Values in, image bytes out. It decides nothing."""

from bot.render.printout import draw_print
from bot.render.scene import Drawing, Label, Scene
from bot.render.sheet import draw_sheet, draw_wounds
from bot.render.throw import draw_throw

__all__ = ["Drawing", "Label", "Scene", "draw_print", "draw_sheet", "draw_throw", "draw_wounds"]
