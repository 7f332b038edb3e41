"""An upload becomes an upright, bounded picture and a map of the body."""

from bot.pictures.guessing import guess_parts
from bot.pictures.marking import marking_page
from bot.pictures.picture import LONG_SIDE, Picture, blank_picture, open_page
from bot.pictures.reading import MOST_BYTES, MOST_PIXELS, check_upload, read_picture
from bot.pictures.zoning import find_zones

__all__ = [
    "LONG_SIDE",
    "MOST_BYTES",
    "MOST_PIXELS",
    "Picture",
    "blank_picture",
    "check_upload",
    "find_zones",
    "guess_parts",
    "marking_page",
    "open_page",
    "read_picture",
]
