"""An upload becomes an upright, bounded picture and a map of the body."""

from bot.pictures.claiming import with_scenery, without_scenery
from bot.pictures.guessing import guess_parts
from bot.pictures.marking import marking_page
from bot.pictures.picture import LONG_SIDE, Picture, blank_picture, open_page
from bot.pictures.reading import MOST_BYTES, MOST_PIXELS, check_upload, read_picture
from bot.pictures.sight import Sight, is_seen, sight_of, without_sight
from bot.pictures.zoning import find_zones

__all__ = [
    "LONG_SIDE",
    "MOST_BYTES",
    "MOST_PIXELS",
    "Picture",
    "Sight",
    "blank_picture",
    "check_upload",
    "find_zones",
    "guess_parts",
    "is_seen",
    "marking_page",
    "open_page",
    "read_picture",
    "sight_of",
    "with_scenery",
    "without_scenery",
    "without_sight",
]
