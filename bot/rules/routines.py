"""What a creature attacks with: claw, claw, bite is one routine, and a bow another."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Attack:
    """`damage` is dice that `read_weapon` takes; None where a hit has only its `effects`.

    `bonus` is this attack's own bonus to hit, where a stat block prints one.
    """

    name: str
    count: int = 1
    damage: str | None = None
    effects: tuple[str, ...] = ()
    bonus: int | None = None
    missile: bool = False
    slashing: bool = False


Routine = tuple[Attack, ...]
"""The attacks that a creature makes together in one round."""
