"""What happens to a campaign's party."""

from bot.rules.party import Entrusted, Rested
from bot.wording.text import bold, counted


def rested(fact: Rested) -> str:
    return f"🏕️ The party rests for {counted(fact.days, 'day')}."


def entrusted(fact: Entrusted) -> str:
    whose = f"<@{fact.keeper}>" if fact.keeper else "the party"
    return f"🤝 {bold(fact.who.name)} now belongs to {whose}."
