"""The click-to-mark page: one file that needs no server or network."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path

from bot.pictures.picture import Picture, backing, decode
from bot.rules.body import Part, kind_of
from bot.rules.names import LONGEST_NAME
from bot.rules.parts import MOST_LOCATIONS, MOST_SPOTS

_TEMPLATE = Path(__file__).parents[2] / "assets" / "mark.html"


def marking_page(picture: Picture, parts: Sequence[Part], title: str) -> str:
    creature = {
        "title": title,
        "picture": f"data:image/webp;base64,{base64.b64encode(picture.data).decode()}",
        "backing": backing(decode(picture)),
        "limits": {"parts": MOST_LOCATIONS, "spots": MOST_SPOTS, "name": LONGEST_NAME},
        "parts": [
            {
                "name": part.name,
                "spots": part.spots,
                "hp": part.hp,
                "percent": part.percent,
                "kind": None if part.kind == kind_of(part.name) else part.kind,
            }
            for part in parts
        ],
    }
    # With no "<" left in it, no name can close the script element that holds it.
    text = json.dumps(creature).replace("<", "\\u003c")
    return _TEMPLATE.read_text(encoding="utf-8").replace("{{creature}}", text)
