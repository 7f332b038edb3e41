"""The replies that show things: status, log, bestiary and settings."""

from collections.abc import Sequence

from bot.rules.creature import HelmetSave
from bot.rules.hit_dice import HpRule
from bot.rules.monster import Monster
from bot.rules.story import Who
from bot.service import stock
from bot.service.history import Status, Story
from bot.service.housekeeping import Configured
from bot.service.seat import Seat
from bot.ui.controls import Act, button
from bot.ui.reply import Reply
from bot.ui.results import save_buttons, wounds_art
from bot.wording import events, guide, sheets, status
from bot.wording.text import pages, pages_from_the_end


def overview(fight: Status, page: int | None = None) -> list[Reply]:
    """The GM's is private when it shows more than the table may see."""
    show_hp = fight.setting.server.show_hp
    lines = status.overview(fight.creatures, fight.secrets or show_hp)
    secret = any(it.hidden or not (it.friend or show_hp) for it in fight.creatures)
    return _paged(pages(lines), page, Act.STATUS_PAGE, private=fight.secrets and secret)


def portrait(seat: Seat, fight: Status) -> list[Reply]:
    (it,) = fight.creatures
    numbers = fight.secrets or it.friend or fight.setting.server.show_hp
    due = it.helmet_save is HelmetSave.DUE
    return [
        Reply(
            status.portrait(it, numbers, fight.secrets),
            private=fight.secrets and (it.hidden or not it.friend),
            controls=save_buttons(Who.of(it), it.knocks) if due else (),
            art=wounds_art(seat, it, numbers),
        )
    ]


def log(story: Story, page: int | None = None) -> list[Reply]:
    """It opens on its last page."""
    numbers = story.secrets or story.setting.server.show_hp
    lines = [line for event in story.events for line in events.in_brief(event.facts, numbers)]
    book = pages_from_the_end(lines or ["Nothing has happened here yet. `/help` starts a fight."])
    return _paged(book, page, Act.LOG_PAGE, private=True, first=len(book) - 1)


def bestiary(monsters: Sequence[Monster], page: int | None = None) -> list[Reply]:
    book = pages(sheets.bestiary(monsters, stock.monsters()))
    return _paged(book, page, Act.LIST_PAGE, private=True)


def settings(configured: Configured) -> list[Reply]:
    server = configured.setting.server
    rule = {
        HpRule.NORMAL: "as rolled",
        HpRule.EXTRA: f"{server.extra_hp} extra",
        HpRule.MAXIMUM: "maximum",
    }
    lines = [
        "**Settings saved**" if configured.changed else "**Settings**",
        "GMs: Manage Server" + (f", or <@&{server.gm_role}>" if server.gm_role else ""),
        f"Monster hit points: {'shown to' if server.show_hp else 'hidden from'} players",
        f"Pictures: {'animated' if server.animated else 'still'}",
        f"Hit points of first-level PCs and 1 HD monsters: {rule[server.hp_rule]}",
    ]
    if configured.setting.injuries:
        lines += ["Critical injuries: on in this channel", guide.INJURIES]
    return [Reply(lines, private=True)]


def _paged(
    book: Sequence[str], page: int | None, act: Act, private: bool, first: int = 0
) -> list[Reply]:
    """A `page` is given when a button turned to it."""
    at = min(first if page is None else page, len(book) - 1)
    lines = [book[at]] + [f"-# Page {at + 1} of {len(book)}"] * (len(book) > 1)
    controls = [button("Back", act, at - 1)] if at else []
    controls += [button("Next", act, at + 1)] * (at + 1 < len(book))
    return [Reply(lines, private, controls, replaces=page is not None)]
