"""Reading stat blocks as books print them and as people paste them."""

from bot.rules.statblocks.block import AcStyle, Note, StatBlock
from bot.rules.statblocks.reading import LONGEST_TEXT, pick, read_blocks, read_stats
from bot.rules.statblocks.writing import write_routines

__all__ = [
    "LONGEST_TEXT",
    "AcStyle",
    "Note",
    "StatBlock",
    "pick",
    "read_blocks",
    "read_stats",
    "write_routines",
]
