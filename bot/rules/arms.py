"""Which of its weapons a creature uses."""

from bot.rules.damage import read_weapon
from bot.rules.routines import Attack
from bot.rules.traits import Traits


def usual_damage(traits: Traits, missile: bool) -> str | None:
    """The damage of a blow for which none was given. No sword is shot."""
    armed = [each for routine in traits.attacks for each in routine if each.damage]
    fitting = [damage_of(each) for each in armed if each.missile == missile]
    if traits.weapon and not (missile and (fitting or read_weapon(traits.weapon).slashing)):
        return traits.weapon
    return next(iter(fitting), None)


def damage_of(attack: Attack) -> str | None:
    """As it would be typed in `/hitloc`."""
    if attack.damage and attack.slashing and not read_weapon(attack.damage).slashing:
        return f"{attack.damage} slashing"
    return attack.damage
