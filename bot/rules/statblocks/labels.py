"""The labels that the books put on a monster's figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_NO = r"(?:no\.?|number|#)"
# Where one label starts another, the longer comes first.
_SPELLINGS = {
    "aac": r"aac|ascending (?:ac|armou?r class)",
    "ac": r"armou?r class|a\.c\.|d?ac",
    "hd": r"hit di(?:c?e)|h\.d\.|hd",
    "hp": r"hit points?|h\.p\.|hps?|htk",
    "thac0": r"thac[0o]|to hit ac ?0",
    "bonus": r"attack bonus|atk bonus|to[- ]hit(?: bonus)?|b?ab|bth",
    "damage": r"damage(?: ?/ ?| per )att(?:ack)?s?"
    r"|damage(?! (?:res|imm|vul))|dmg\.?|dam\.?|d/a|dg|d",
    "attacks": rf"(?:{_NO} ?(?:of )?|melee )?(?:attacks?|atks?|atts?\.?)|{_NO} ?at|at",
    "missiles": r"(?:missile|ranged) attacks?",
    "morale": r"morale|ml|mor",
    "dex": r"dexterity|dex",
    "size": r"size|sz",
    "number": rf"{_NO} ?(?:appearing|encountered|app\.?|enc\.?)|na",
    "level": r"lvl?",
    "move": r"movement(?: rate)?|move|mv|speed",
    "save": r"saving throws?|saves?(?: as)?|sv",
    "strength": r"str",
    "ability": r"con|int|wis|wil|cha",
    "frequency": r"frequency",
    "other": r"alignment|al|treasure(?: type)?|tt|hoard class"
    r"|(?:cl|level|challenge level) ?/ ?x\.?p\.?(?: value)?"
    r"|xp(?: value)?|x\.p\.|exp|challenge(?: rating)?|cr|sa|sd|magic resistance|mr"
    r"|special(?: attacks?| defen[cs]es?| abilities| qualities)?"
    r"|% in lair|lair probability|intelligence"
    r"|psionic ability|skills|senses|languages|initiative|proficiency bonus|climate/terrain"
    r"|(?:damage|condition) (?:resistances?|immunities|vulnerabilities)|organi[sz]ation|diet"
    r"|activity cycle",
}
_ANY = "|".join(f"(?P<{key}>{words})" for key, words in _SPELLINGS.items()).replace(" ", r"\s")
_BARE = re.compile(rf"(?:{_ANY}):?", re.IGNORECASE)
_LABEL = re.compile(
    rf"(?<![\w'/#])(?:{_ANY})(?![^\W\d]|'|-[^\W\d])(?P<colon> ?[:=])?"
    r"|(?<![\w+/-])(?P<figure>[0-9]{1,4}(?:\+[0-9])?) ?(?P<unit>hp|hd|str|dex|wil|armou?r)\b"
    r"(?! ?:|\sclass|\s?[0-9]{1,4}\b(?! ?(?:str|dex|wil|armou?r)))",
    re.IGNORECASE,
)
_UNITS = {"hp": "hp", "hd": "hd", "dex": "dex", "str": "strength", "wil": "wil"}
_FIGURE = re.compile(r"\s{0,2}(?:[-+(\[] ?)?(?:d?[0-9]|\.5)")
_WORDS_FOR_A_FIGURE = re.compile(r"\s{0,2}(?:by|as|see|var|special|none|nil|n/a)", re.IGNORECASE)
_SHADOWDARK_MODIFIERS = re.compile(r"\bS\s[-+]?[0-9],?\sD\s[-+]?[0-9]")
_TAKE_WORDS = ("attacks", "missiles", "damage", "size", "move", "save", "frequency", "other")


@dataclass(frozen=True, slots=True)
class Label:
    """Where a label stands. `figure` is a value printed before it, as in `6 HP`."""

    key: str
    start: int
    end: int
    figure: str = ""


def is_label(text: str) -> bool:
    return bool(_BARE.fullmatch(text))


def find_labels(text: str) -> Iterator[Label]:
    """Whatever could be a label. Some will turn out to stand in prose."""
    for found in _LABEL.finditer(text):
        before = text[max(found.start() - 12, 0) : found.start()]
        opens = not before.strip(" ") or before.rstrip(" ")[-1] in "\n,;(:.["
        if found["unit"]:
            if opens or (found["unit"].isupper() and re.search(r"(?:HP|STR|DEX|r) $", before)):
                key = _UNITS.get(found["unit"].lower(), "armour")
                yield Label(key, found.start(), found.end(), found["figure"])
            continue
        key = next(key for key in _SPELLINGS if found[key])
        if _SHADOWDARK_MODIFIERS.search(before[-7:] + text[found.start() : found.end() + 3]):
            yield Label("modifiers", found.start(), found.end())
        elif _labels_a_value(found, key, before, opens):
            yield Label(key, found.start(), found.end())


def _labels_a_value(found: re.Match[str], key: str, before: str, opens: bool) -> bool:
    word, text = found[key], found.string
    if key == "attacks" and re.search(r"(?:Weapon|Spell|Melee|Ranged)\s$", before):
        return False
    if re.search(r"(?i)\b(?:by|per|as)\s$", before):
        return False
    if word == "attack" and re.match(r"(?: [-+][0-9]+)? \(", text[found.end() : found.end() + 6]):
        return False  # An attack that has no other name.
    if found["colon"]:
        return opens or not word.islower() or key in ("hp", "ac", "hd")
    has_figure = bool(_FIGURE.match(text, found.end()))
    if word.lower() == "d":  # Not a die, nor the save against death in `SV D12`.
        in_saves = re.search(r"(?i)(?:sv|saves?|throws|tt|type):?\s$", before)
        spaced = text[found.end() : found.end() + 1].isspace()
        worded = _WORDS_FOR_A_FIGURE.match(text, found.end()) or (opens and word == "D")
        return spaced and bool(has_figure or worded) and not in_saves and (opens or word == "D")
    if word.islower():
        if key in ("hp", "ac", "hd", "thac0", "dex", "morale"):
            return has_figure and (opens or " " not in word)
        return opens and word != "at" and (has_figure or word in ("att", "atk", "attacks", "size"))
    if has_figure:
        return opens or not word.startswith("Special")
    if word.isupper() and len(word) <= 5:
        return opens or key in _TAKE_WORDS
    if word.lower() == "special" and not opens:
        return False
    if key in _TAKE_WORDS:
        return word != "At" and (opens or word in ("Att", "Atk", "Attacks"))
    return opens and bool(_WORDS_FOR_A_FIGURE.match(text, found.end()))
