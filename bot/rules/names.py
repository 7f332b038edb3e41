"""Names as people type them."""

import re
import unicodedata

from bot.rules.errors import Refusal

LONGEST_NAME = 40

_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚′`´ʼ", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("×✕✖", "x")
    | {"⁄": "/", "、": ","}
)
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and some scripts are spelt with them.


def tidy(text: str) -> str:
    """One line, single spaces, nothing invisible."""
    visible = "".join(
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(visible.split())


def plain(text: str) -> str:
    """Tidy text with a phone's or a PDF's signs turned into the keyboard's."""
    return unicodedata.normalize("NFKC", tidy(text).translate(_SIGNS)).translate(_SIGNS)


def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return plain(name).casefold()


def loose_key(name: str) -> str:
    """A key without accents, spaces or punctuation: `trex` for `T-Rex`."""
    return "".join(char for char in unicodedata.normalize("NFD", key(name)) if char.isalnum())


def stem(name: str) -> tuple[str, int]:
    """A name without its number, and that number: 0 if it has none."""
    numbered = re.fullmatch(r"(.+) ([0-9]{1,9})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)


def read_name(text: str) -> str:
    name = tidy(text)
    if not name.strip(_JOINERS + " "):
        raise Refusal("That name is empty. Type a name, such as `Bron`.")
    if len(name) > LONGEST_NAME:
        raise Refusal(
            f"The name {{}} is too long. Keep it to {LONGEST_NAME} characters.", name[:60]
        )
    return name


def split_list(text: str) -> list[str]:
    """The entries of a list separated by commas, semicolons or new lines."""
    return [entry for piece in re.split(r"[,;\n\r，；、]", text) if (entry := tidy(piece))]
