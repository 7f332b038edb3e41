"""How often the zones agree with the probe points of a labelled folder.

    python benchmarks/probes.py FOLDER

FOLDER holds pictures and a `labels.json`:
`{file: {"plan": ..., "parts": ..., "probes": {location: [[x, y], ...]}}}`.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from bot.pictures import Picture, find_zones, guess_parts, read_picture
from bot.rules.body import Plan, kind_of
from bot.rules.parts import read_parts

COLUMNS = ("marked, under", "marked, nearest", "guessed kind")


def score(picture: Picture, label: dict[str, Any]) -> Counter[str]:
    marked = read_parts(label["parts"])
    guessed = guess_parts(picture, Plan(label["plan"]))
    marked_zones, guessed_zones = find_zones(picture, marked), find_zones(picture, guessed)
    names = [part.name for part in marked]
    right: Counter[str] = Counter()
    for name, probes in label["probes"].items():
        for x, y in probes:
            right["probes"] += 1
            right["marked, under"] += marked_zones.at((x, y)) == names.index(name)
            right["marked, nearest"] += marked_zones.nearest((x, y))[0] == names.index(name)
            right["guessed kind"] += guessed[guessed_zones.nearest((x, y))[0]].kind == kind_of(name)
    return right


def row(name: str, right: Counter[str]) -> str:
    probes = right["probes"]
    shares = (f"{right[column]}/{probes} {right[column] / probes:6.1%}" for column in COLUMNS)
    return f"{name:28}" + "".join(f"{share:>18}" for share in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the zones against a labelled folder.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    print(f"{'picture':28}" + "".join(f"{column:>18}" for column in COLUMNS))
    total: Counter[str] = Counter()
    for name, label in json.loads((folder / "labels.json").read_text(encoding="utf-8")).items():
        right = score(read_picture((folder / name).read_bytes()), label)
        print(row(name, right))
        total += right
    print(row("total", total))


if __name__ == "__main__":
    main()
