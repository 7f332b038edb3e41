"""A block's name and number, from the text that leads up to its figures."""

import re
from dataclasses import dataclass

from bot.rules.names import LONGEST_NAME
from bot.rules.statblocks.pieces import DICE, NUMBER_WORD

KIND_LINE = re.compile(
    r"^(Tiny|Small|Medium|Large|Huge|Gargantuan)(?: or \w+)? (?i:swarm|aberration|beast|celestial"
    r"|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)\b"
    r"[^.,]{0,60},\s(?i:any|un|typically|lawful|neutral|chaotic)",
    re.MULTILINE,
)
_SECTION = re.compile(
    r"(?:(?:legendary|bonus|lair) )?(?:re)?actions|traits|combat|description|ecology|tactics|notes?"
    r"|stat(?:istic)?s(?: block)?|(?:special )?abilities|treasure|habitat.*|(?:page )?[0-9]+",
    re.IGNORECASE,
)
_COUNT = rf"{DICE}(?: ?[-+] ?[0-9]{{1,2}})?|[0-9]{{1,3}}(?: ?- ?[0-9]{{1,3}})?|{NUMBER_WORD}"
_COUNT_FIRST = re.compile(rf"({_COUNT})(?: ?x)? (?!hd\b|head)(\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.+?),? ?(?:\((?:x ?)?({_COUNT})\)| x ?({_COUNT}))", re.IGNORECASE)
_SENTENCE = re.compile(
    rf"\b(?:is|are|an?)\b|^(?:and|with|the|The)\b|\w{{3}}[.:!?] .*\w"
    rf"|\b[a-z]+ (?:{_COUNT}) [^\W\d]{{3}}"
)
_IN_PROSE = re.compile(
    rf".*\b(?:(?:an?|the|their|its|is|are|and|with) |(?<![-+])(?=(?:{_COUNT}) ))(?=\S)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Title:
    """`start` is where it stands in the text. One that is `unsure` was taken from a sentence."""

    text: str
    start: int
    unsure: bool = False


def find_title(lead: str) -> Title | None:
    """The name on the figures' own line, or else the nearest heading above them."""
    lead = re.sub(r"(?m)(\([^()\n]{1,30})\n(?=[^()\n]{1,30}\)$)", r"\1 ", lead)
    above, _, line = lead.rpartition("\n")
    own = _bare(line)
    if re.search(r"[^\W\d_]", own) and not _SECTION.fullmatch(own):
        if _is_short(own) and not _SENTENCE.search(own):
            return Title(own, len(lead) - len(line))
        if (inner := _from_sentence(lead)) is not None:
            return inner
    lines = list(re.finditer(r"(?m)^.+$", above))[-60:]
    lines = [each for each in lines if not KIND_LINE.match(each[0])]
    for each in reversed(lines):
        if is_heading(each[0]):
            return Title(_bare(each[0][:200]), each.start())
    for each in reversed(lines):
        opens = not above[: each.start()].strip(" .)") or above[: each.start()].endswith(
            ("\n\n", ".\n")
        )
        text = _bare(re.split(r"[:.] ", each[0])[0])
        if (opens or each is lines[0]) and _is_short(text) and not _SECTION.fullmatch(text):
            is_whole = text == each[0].rstrip(":")
            if is_whole or len(text.split()) <= 3:
                return Title(text, each.start(), unsure=not is_whole)
    return None


def is_heading(line: str) -> bool:
    bare = _bare(line[:200])
    if _SECTION.fullmatch(bare) or not re.search(r"[^\W\d_]", bare):
        return False
    if line.startswith("# "):
        return True
    words = re.findall(r"(?<![\w'-])[^\W\d_]{4,}", re.sub(r"\(.*\)|,.*", "", bare))
    is_capitalised = not bare[0].islower() and not any(word.islower() for word in words)
    return _is_short(bare) and is_capitalised and not re.search(r"[.!?,;]$|[:.] ", line[3:])


def name_and_number(title: str) -> tuple[str, str | None]:
    if first := _COUNT_FIRST.fullmatch(title):
        return first[2], first[1]
    if last := _COUNT_LAST.fullmatch(title):
        return last[1], last[2] or last[3]
    return title, None


def _from_sentence(lead: str) -> Title | None:
    """The `3 orcs` of `Behind the door wait 3 orcs (`."""
    sentence = _bare(re.split(r"[.!?:;)] (?=\w)|\n\n", lead[-200:])[-1].replace("\n", " "))
    opening = _IN_PROSE.match(sentence)
    named = sentence[opening.end() :] if opening else sentence
    if not _is_short(named):
        return None
    return Title(named, max(lead.rfind(named.split()[0]), 0), unsure=True)


def _bare(line: str) -> str:
    return (
        re.sub(r"^(?:# )?(?:[0-9]{1,3}[a-z]?[.)] )?(?:name: )?", "", line, flags=re.IGNORECASE)
        .lstrip(" ).,;")
        .rstrip(" :(-,.;[=")
    )


def _is_short(text: str) -> bool:
    return 0 < len(text) <= LONGEST_NAME + 20 and len(text.split()) <= 7
