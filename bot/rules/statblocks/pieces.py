"""Cutting printed text into pieces, with brackets kept whole."""

import re

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve"), 1
    )
}
NUMBER_WORD = "|".join(NUMBER_WORDS)
DICE = r"[0-9]{0,3}d[0-9]{1,3}"


def split_outside(text: str, separator: str) -> list[str]:
    """The pieces between the matches of a pattern that stand outside brackets."""
    pieces, start, depth = [], 0, 0
    for found in re.finditer(rf"(?P<open>[(\[])|(?P<close>[)\]])|{separator}", text, re.IGNORECASE):
        if found["open"]:
            depth += 1
        elif found["close"]:
            depth = max(depth - 1, 0)
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [bare for piece in (*pieces, text[start:]) if (bare := piece.strip(" ,;"))]


def singular(name: str) -> str:
    """One of `Wolves`, `claws` or `Lizard Men`."""
    head, joint, tail = re.split(r"(,| \(| of |$)", name, maxsplit=1)
    for plural, one in (
        ("(zomb|pix|nix|brown|gen|kelp|selk|valkyr)ies", r"\1ie"),
        ("(wol|el|dwar|hoo|thie|cal)ves", r"\1f"),
        ("(kni)ves", r"\1fe"),
        ("([^aeiou])ies", r"\1y"),
        (r"((?<!\bo)(?<!speci)(?<!abdo)m)en", r"\1an"),
        ("(ch|sh|ss|ox|nx)es", r"\1"),
        ("([^sui'])(?<!cyclop)(?<!ceratop)(?<!rhinocero)(?<!chao)s", r"\1"),
    ):
        single, changed = re.subn(f"{plural}$", one, head, flags=re.IGNORECASE)
        if changed:
            return (single.upper() if head.isupper() else single) + joint + tail
    return name
