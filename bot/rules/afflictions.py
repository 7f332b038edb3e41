"""Conditions, such as sleep or poison. They are free text, and a few take one out of the fight."""

from dataclasses import dataclass

from bot.rules.names import key, words_of

MOST_CONDITIONS = 8
MOST_ROUNDS = 999

SIDELINING = ("asleep", "paralysed", "petrified", "held", "fled", "surrendered")
COMMON = (*SIDELINING, "poisoned", "blinded", "prone", "charmed", "burning", "invisible", "slowed")

_SPELLINGS = {
    "asleep": "sleep sleeping sleeps slept",
    "paralysed": "paralyzed paralysis paralyse paralyze paralysation paralyzation",
    "petrified": "petrify petrification",
    "held": "hold",
    "fled": "flee flees fleeing routed",
    "surrendered": "surrender surrenders surrendering",
    "poisoned": "poison",
}
_USUAL = {spelt: usual for usual, others in _SPELLINGS.items() for spelt in others.split()}


@dataclass(frozen=True, slots=True)
class Affliction:
    """A condition as it was typed. With no `rounds` it lasts until it is removed."""

    name: str
    rounds: int | None = None

    @property
    def key(self) -> str:
        """What its spellings have in common: `Paralyzed` and `paralysis` are one condition."""
        return _USUAL.get(key(self.name), key(self.name))

    @property
    def gist(self) -> str:
        """Its first word, so that `asleep (spell)` is sleep and `not asleep` is not."""
        first = next(iter(words_of(self.name)), "")
        return _USUAL.get(first, first)

    @property
    def sidelines(self) -> bool:
        return self.gist in SIDELINING
