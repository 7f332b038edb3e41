"""Cutting a text of several monsters into a passage for each."""

import re
from dataclasses import dataclass

from bot.rules.statblocks.fields import Field, Run, find_runs
from bot.rules.statblocks.labels import find_labels
from bot.rules.statblocks.titles import KIND_LINE, Title, find_title, is_heading

_LONGEST_LEAD = 4000


@dataclass(frozen=True, slots=True)
class Passage:
    """One monster's title, its labelled values, and all its text with the prose."""

    title: Title | None
    fields: tuple[Field, ...]
    text: str


def find_passages(text: str) -> list[Passage]:
    blocks = _blocks(text)
    titles: list[Title | None] = []
    starts = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        lead_start = max(before.end if before else 0, block.start - _LONGEST_LEAD)
        title = find_title(text[lead_start : block.start])
        titles.append(title)
        starts.append(lead_start + title.start if title else block.start)
    passages = _without_figures(text[: starts[0]].rpartition("\n\n")[0] if starts else text)
    for block, title, start, end in zip(
        blocks, titles, starts, [*starts[1:], len(text)], strict=False
    ):
        after = text[block.end : end].partition("\n\n")[2]
        others = _without_figures(after.rpartition("\n\n")[0] if end < len(text) else after)
        if others:
            end = text.index(others[0].text, block.end)
        passages += [Passage(title, tuple(block.fields), text[start:end].strip()), *others]
    return passages


def _blocks(text: str) -> list[Run]:
    """The runs that are creatures, each with the later runs that complete it."""
    blocks: list[Run] = []
    for run in find_runs(text):
        last = blocks[-1] if blocks else None
        between = text[last.end if last else 0 : run.start]
        line = between.rpartition("\n")[2]
        if last and _completes(last, run, between):
            last.fields += run.fields
            last.end = run.end
        elif (run.is_block and not _is_an_object(run, line, text)) or _begins(
            run, between, not last
        ):
            blocks.append(run)
    return [block for block in blocks if block.keys & {"ac", "aac", "hd", "hp"}]


def _completes(last: Run, run: Run, between: str) -> bool:
    if last.clashes(run.keys) or len(between) > 600 or len(last.fields) > 60:
        return False
    if last.is_block and run.is_block and between.strip():
        return False
    if re.search(r"\n\n.", between) and any(map(is_heading, between.split("\n")[1:])):
        return False
    if "\n" not in between:
        return len(between) < 40 and not between.startswith((".", ")"))
    # Below a paragraph of prose, one label alone is likelier to be the start of a sentence.
    is_near = between.strip().count("\n") < 2 and "." not in between
    return between.endswith("\n") and (is_near or len(run.fields) > 1 or not last.is_block)


def _begins(run: Run, between: str, is_first: bool) -> bool:
    """Whether a few figures stand where a block's would: under a heading, or after a name."""
    above, _, line = between.rpartition("\n")
    if not line:
        return (is_first and not above) or any(map(is_heading, above.strip().split("\n")[-2:]))
    stands_apart = above.endswith("\n") or (is_first and not above)
    return stands_apart and line.endswith(": ") and is_heading(line.strip())


def _is_an_object(run: Run, line: str, text: str) -> bool:
    """Fifth edition gives a web or a tentacle an armour class and hit points in passing."""
    in_passing = line and not run.keys & {"hd", "attacks", "damage", "move", "strength"}
    return bool(in_passing and KIND_LINE.search(text, max(run.start - _LONGEST_LEAD, 0), run.start))


def _is_stray(line: str) -> bool:
    """A short line that is no heading, no part of a block, and no sentence."""
    if not 0 < len(line) < 100 or not line[-1].isalnum() or " " not in line or ". " in line:
        return False
    return not (line.startswith("#") or is_heading(line) or any(find_labels(line)))


def _without_figures(text: str) -> list[Passage]:
    """Paragraphs that have no figures, yet are headed like a monster or do not read as prose."""
    passages = []
    for paragraph in text.strip().split("\n\n"):
        heading, _, body = paragraph.partition("\n")
        if body and is_heading(heading) and not heading.startswith("# "):
            passages.append(Passage(Title(heading, 0), (), paragraph))
        elif not body and _is_stray(heading):
            passages.append(Passage(Title(heading.partition(":")[0], 0), (), paragraph))
    return passages
