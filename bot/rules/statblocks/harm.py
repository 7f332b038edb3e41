"""What one hit does, as a stat block prints it: `1d6+1`, `2-8 + poison`, `1d4 claw`."""

import re
from dataclasses import dataclass

from bot.rules.damage import read_weapon
from bot.rules.damage_text import DAMAGE_TYPES, ranges_as_dice
from bot.rules.errors import Refusal
from bot.rules.statblocks.block import Notes
from bot.rules.statblocks.pieces import split_outside

LONGEST_EFFECT = 60
MOST_EFFECTS = 6

BY_WEAPON_WORDS = r"(?:(?:by|as|per) weapon(?: type)?|weapon$)(?: ?[-+] ?[0-9]+)?"
BY_WEAPON = re.compile(rf"(?i)(?:,? ?\bor |/){BY_WEAPON_WORDS}|\((?:or )?{BY_WEAPON_WORDS}\)")
SEE_BELOW = re.compile(r"(?i),? ?\(?(?:special, )?\bsee (?:below|text|description|above)\)?")
_FIGURE = re.compile(
    r"(?:[0-9]{0,4}d[0-9%]{1,4}(?:k[hl][0-9]{1,3})?"
    r"|[0-9]{1,3} ?(?:-|to) ?[0-9]{1,3}(?![d0-9])|[0-9]{1,4})"
    r"(?: ?[-x*] ?(?:[0-9]{1,3}d)?[0-9]{1,3}| ?/ ?2\b)*(?![0-9]|(?!hp)[a-z]|\.[0-9]|[%'\"!])",
    re.IGNORECASE,
)
_NOT_A_BLOW = re.compile(
    r"(?i) ?(?:hp ?(?:/|per )hd|/|per\b|(?:each|a|every) (?:round|turn)"
    r"|(?:points? (?:of )?)?(?:str|dex|con|wis|int|cha)"
    r"(?:ength|terity|stitution|dom|elligence|risma)?\b|(?:levels?|rounds?|turns?|years?)\b)"
    r"(?! ?(?:bite|claw|head|hit|attack|tentacle))"
)
_FILLER = re.compile(r"(?i)\b(?:each|all|per|damage|dmg|points?|pts?|hp|of|no damage|none|nil)\b")


@dataclass(frozen=True, slots=True)
class Harm:
    """`words` stood beside the dice, and may say which attack they belong to."""

    damage: str | None = None
    effects: tuple[str, ...] = ()
    words: str = ""


def read_harm(printed: str, notes: Notes) -> Harm:
    text = SEE_BELOW.sub("", BY_WEAPON.sub(" ", printed))
    text = re.sub(r"\(([-+0-9d ]+)\) ?(?=[x*] ?[0-9])", r"{\1}", text)
    figures: list[str] = []
    effects: list[str] = []
    words = ""
    for at, piece in enumerate(split_outside(text, r"\+(?![^{]*\})|&|,|;|\bplus\b|\band\b")):
        figure = re.match(r"\{.*?\} ?[x*] ?[0-9]+", piece) or _FIGURE.match(piece)
        rest = piece[figure.end() :] if figure else piece
        is_added = re.fullmatch(rf"(?i)(?: ?(?:{DAMAGE_TYPES}|each))*", rest[:60])
        is_bonus = (
            figure and figure[0].isdigit() and not effects and not re.search("loss|drain", rest)
        )
        if (
            figure
            and not _NOT_A_BLOW.match(rest)
            and (at == 0 or (figures and (is_added or is_bonus)))
        ):
            figures.append(_as_dice(figure[0], notes))
            words += f" {rest}"
        elif re.search(r"[^\W\d]{2}", _FILLER.sub("", piece)):
            effects.append(as_effect(piece))
        elif re.search("[0-9]", piece):
            notes.doubt("Damage", printed, "It has a figure that I did not understand.")
    damage = "+".join(figures) or None
    if damage == "0":
        damage = None
    if damage and not _can_be_rolled(damage):
        notes.doubt("Damage", printed, "I cannot roll it.")
        damage = None
    kept = tuple(filter(None, effects))[:MOST_EFFECTS]
    return Harm(damage, kept, " ".join(_FILLER.sub("", words).split()))


def starts_with_damage(text: str) -> bool:
    return bool(_FIGURE.match(text.lstrip("( ")))


def as_effect(text: str) -> str:
    """A few words that can be written after a `+`, and read again as one effect."""
    words = re.sub(r"(?i)[^\w /'%-]|\b(?:plus|and)\b", " ", text).split()
    return " ".join(words)[:LONGEST_EFFECT].strip()


def _as_dice(figure: str, notes: Notes) -> str:
    dice = ranges_as_dice(figure).lower()
    if dice != figure.lower():
        notes.assume("Damage", figure, f"I roll {dice.replace(' ', '')} for it.")
    dice = re.sub(r"(?<![0-9])d", "1d", dice.replace(" ", ""))
    return dice.translate(str.maketrans("{}*", "()x"))


def _can_be_rolled(damage: str) -> bool:
    try:
        read_weapon(damage)
    except Refusal:
        return False
    return True
