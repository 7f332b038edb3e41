"""Text from a PDF, a web page or Markdown, made into plain lines."""

import html
import re

from bot.rules.names import plain
from bot.rules.statblocks.labels import is_label

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_SCORE = r"\s+([0-9]{1,2})(?:\s*\( ?[-+]? ?[0-9]{1,2} ?\))?"
_ABILITY_TABLE = re.compile(r"\b" + r"\s+".join(_ABILITIES) + _SCORE * 6, re.IGNORECASE)
_RULE = re.compile(r"[-=_:|+* ]{3,}")
_MARKS = re.compile(r"(?<![0-9)])\*+|\*+(?![0-9])|\*{2,}|[_†‡\\]|~~")
# Before a bare figure, a sign is the rest of a sum that broke across two lines.
_BULLET = re.compile(r"^(?:> ?|[•▶►▪●◦■·] ?|- (?=[^0-9]|[-0-9d]+ [A-Z][A-Za-z])|\+ (?=[A-Z]))+")


def clean(text: str) -> str:
    """Plain lines with single spaces. A heading keeps one `#`, and a gap one empty line."""
    text = re.sub(r"\u00ad\s*", "", html.unescape(re.sub(r"&#(?=[0-9]{8})", "", text)))
    text = re.sub(r"<br ?/?>|</(?:p|li|tr|h[1-6])>", "\n", text)
    text = re.sub(r"</?(?:b|i|em|strong|p|li|ul|td|th|tr|table|h[1-6])>", " ", text)
    text = re.sub(r"\[([^\[\]\n]{1,80})\]\((?:https?:|[/#.])[^()\s]{0,300}\)", r"\1", text)
    rows = [_cells(line) for line in text.splitlines() if not _is_rule(line)]
    lines = "\n".join(_BULLET.sub("", " ".join(row).strip()) for row in _untabled(rows))
    lines = re.sub(r"(?m)^#+ (?:#+ )?(.*?)[ #]{0,8}$", r"# \1", re.sub(" +", " ", lines))
    lines = re.sub(r"\b([^\W\d_]{1,30})-\n([^\W\d_]{1,30})", _unbroken, lines)
    lines = re.sub(r"\b(Str|Dex|Con|Int|Wis|Cha) ([0-9]+) [-+][0-9]+ [-+][0-9]+", r"\1 \2", lines)
    lines = re.sub(r"(?im)^(?:mod save ?)+\n", "", lines)
    lines = _ABILITY_TABLE.sub(r"STR \1, DEX \2", lines)
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def _is_rule(line: str) -> bool:
    return bool(line.strip() and _RULE.fullmatch(line))


def _cells(line: str) -> list[str]:
    cells = re.split(r"[|\t│]", re.sub("[☐□❏❑]+", ",", line.replace("`", "")))
    bare = (
        _MARKS.sub("", plain(re.sub(r"(?<=\S) ?[•·] ", "; ", cell))).strip()
        for cell in cells
        if cell
    )
    return [cell for cell in bare if cell]


def _unbroken(broken: re.Match[str]) -> str:
    """A word that was hyphenated at the end of a line. `Two-handed` keeps its hyphen."""
    start, end = broken.groups()
    keeps = (end[0].isupper() and not start.isupper()) or start.lower() in ("two", "half", "non")
    return f"{start}-{end}" if keeps else start + end


def _untabled(rows: list[list[str]]) -> list[list[str]]:
    """A table with a monster to each row, or to each column, as one block after another."""
    lines: list[list[str]] = []
    at = 0
    while at < len(rows):
        width, end = len(rows[at]), at + 1
        while width > 1 and end < len(rows) and len(rows[end]) == width:
            end += 1
        table = rows[at:end]
        if width > 2 and len(table) > 1 and _are_labels(table[0]):
            lines += _by_row(table)
        elif width > 2 and _is_by_column(table):
            has_names = not is_label(table[0][0])
            if not has_names and lines and len(lines[-1]) == width - 1:
                table, has_names = [["", *lines.pop()], *table], True
            if has_names and lines and len(lines[-1]) == 1 and len(lines[-1][0]) < 30:
                kind = lines.pop()[0].lstrip("# ")  # The columns are kinds of the monster above.
                table[0] = [cell if kind in cell else f"{kind}, {cell}" for cell in table[0]]
            turned = [list(column) for column in zip(*table, strict=True)]
            lines += _by_row(turned, has_names)
        else:
            lines += table
        at = end
    return lines


def _are_labels(cells: list[str]) -> bool:
    known = sum(map(is_label, cells))
    return known >= max(len(cells) * 2 / 3, 2) and cells[0].lower() not in _ABILITIES


def _is_by_column(table: list[list[str]]) -> bool:
    labels_within = any(is_label(cell) for row in table for cell in row[2:])
    return len(table) > 1 and _are_labels([row[0] for row in table]) and not labels_within


def _by_row(table: list[list[str]], has_names: bool = False) -> list[list[str]]:
    labels, *monsters = table
    lines: list[list[str]] = []
    for monster in monsters:
        pairs = [
            [f"{label.rstrip(':')}:", cell] for label, cell in zip(labels, monster, strict=True)
        ]
        if has_names or not is_label(labels[0]):
            pairs[0] = ["#", monster[0]]
        lines += [[], *pairs]
    return lines
