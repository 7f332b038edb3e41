"""`/hitloc`: the throw, and the buttons that carry an attack on."""

from dataclasses import dataclass, replace

from bot.pictures import Picture, find_zones, guess_parts, read_picture
from bot.rules.body import Plan, Point
from bot.rules.creature import Creature
from bot.rules.damage import Damage, read_weapon
from bot.rules.errors import Refusal
from bot.rules.landing import Landing, Target, dex_dice
from bot.rules.parts import is_spot, read_spot
from bot.rules.story import Attacked, Fired, Step, Strike, Who
from bot.service import stock
from bot.service.attackers import (
    find_attacker,
    id_of,
    name_now,
    name_of,
    opponents,
    shown_name,
    usual_target,
)
from bot.service.finding import check_alive, find
from bot.service.harming import wound
from bot.service.matching import either, find_location, find_point
from bot.service.paper import target_for
from bot.service.preparing import check_trait
from bot.service.seat import Seat
from bot.service.shooting import loose_again
from bot.service.table import Outcome, Table, in_order
from bot.service.uploads import Upload
from bot.store.fights import Entry


@dataclass(frozen=True, slots=True)
class ByEye:
    """A throw on a picture with no marks, which the table reads for itself."""

    picture: Picture
    crosshair: Point
    landing: Landing
    damage: Damage | None
    animated: bool


async def hit(seat: Seat, strike: Strike) -> Outcome:
    async with seat.change() as table:
        return await _attack(table, strike, await _target(table, strike))


async def hit_picture(seat: Seat, strike: Strike, upload: Upload) -> ByEye:
    if strike.target is not None:
        raise Refusal(
            "Give `target` or `picture`, not both. A creature in the fight has its own picture."
        )
    rng = seat.service.rng
    damage = None
    if strike.damage is not None:
        damage = read_weapon(strike.damage, strike.slashing, strike.maximum).roll(rng)
    crosshair, aim = (read_spot(text) if text else None for text in (strike.crosshair, strike.aim))
    async with seat.look() as table:
        animated = table.setting.server.animated
    data = await upload.read_picture()

    def throw() -> ByEye:
        picture = read_picture(data)
        figure = find_zones(picture, guess_parts(picture, Plan.BLOB))
        target = Target(figure, crosshair or figure.heart([0]), aim)
        return ByEye(picture, target.crosshair, target.throw(rng)[0], damage, animated)

    return await seat.decode(throw)


async def follow_shot(seat: Seat, event: int) -> Outcome:
    """The shot hit, so throw on whoever it was rolled against."""
    async with seat.change() as table:
        fired = (await table.answer(event, Step.HIT)).first(Fired)
        if fired is None:
            raise Refusal("That result is not a shot. Use `/hitloc`.")
        shooter = await name_now(table, fired.shooter_id, fired.volley.attacker)
        strike = Strike(fired.struck, fired.volley.damage, attacker=shooter)
        victim = await table.still_here(fired.victim, str(fired.struck)) if fired.victim else None
        return await _attack(table, replace(strike, missile=True, after_shot=True), victim)


async def again(seat: Seat, event: int, new_damage: bool = False) -> Outcome:
    """Repeat an attack. One that began as a shot risks the melee again."""
    async with seat.change() as table:
        earlier = await table.answer(event, Step.AGAIN)
        while (attacked := earlier.first(Attacked)) and attacked.strike.after_shot:
            earlier = await table.live_event(earlier.parent or 0)
        if fired := earlier.first(Fired):
            return await loose_again(table, fired)
        attacked, target = await _earlier_attack(table, attacked)
        attacker = await name_now(table, attacked.attacker_id, attacked.strike.attacker)
        strike = replace(attacked.strike, attacker=attacker, maximum=False)
        if new_damage:
            strike = replace(strike, damage=None, at_table=True)
        return await _attack(table, strike, target)


async def pick(seat: Seat, event: int, die: int) -> Outcome:
    async with seat.change() as table:
        earlier = await table.answer(event, Step.PICK)
        attacked, target = await _earlier_attack(table, earlier.first(Attacked))
        if not attacked.undecided or die >= len(attacked.landings):
            raise Refusal("That throw has nothing left to pick. Use `/hitloc` again.")
        return await _land(table, replace(attacked, picked=die), target)


async def may_enter_damage(seat: Seat, event: int) -> None:
    """Refuse before the form opens, not after it has been filled in."""
    async with seat.look() as table:
        await _awaiting_damage(table, event)


async def enter_damage(seat: Seat, event: int, text: str, slashing: bool, maximum: bool) -> Outcome:
    async with seat.change() as table:
        attacked, target = await _awaiting_damage(table, event)
        strike = replace(
            attacked.strike,
            damage=text,
            slashing=slashing or attacked.strike.slashing,
            maximum=maximum or attacked.strike.maximum or None,  # None leaves it to the text.
        )
        return await _land(table, replace(attacked, strike=strike), target)


async def _target(table: Table, strike: Strike) -> Creature | None:
    if strike.target is not None:
        return await find(table, strike.target)
    others = await opponents(table, strike.attacker)
    if usual := await usual_target(table, others):
        return await table.creature(usual)
    if names := [each.name for each in sorted(others, key=in_order)[:6]]:
        raise Refusal(f"Who is hit? Add a `target`, such as {either(len(names))}.", *names)
    return None


async def _attack(table: Table, strike: Strike, target: Creature | None) -> Outcome:
    check_alive(target)
    if strike.dex is not None:
        check_trait("dex", strike.dex)
    who = await find_attacker(table, strike.attacker, target)
    attacker = None
    if isinstance(who, Entry) and (who.friend or table.gm):  # A monster's traits are the GM's.
        attacker = await table.creature(who)
    strike = _armed(replace(strike, attacker=name_of(who)), attacker)
    attacked = Attacked(Who.of(target) if target else None, strike, shown_name(who), id_of(who))
    if target and table.setting.injuries:
        return await _land(table, attacked, target)

    body = target or stock.body_for(strike.target)
    zones = await table.gallery.zones(table.server, body.picture, body.parts)
    crosshair, aim = (find_point(text, body, zones) for text in (strike.crosshair, strike.aim))
    paper = target_for(body, zones, crosshair, aim, strike.missile)
    landings = paper.throw(table.rng, _dice(strike, attacker, body))
    names = tuple(body.locations[landing.location].name for landing in landings)
    aimed = strike.aim
    if aimed is not None and not is_spot(aimed):
        aimed = body.locations[find_location(aimed, body)].name
    thrown = replace(
        attacked,
        landings=landings,
        locations=names,
        crosshair=paper.crosshair,
        aim=aimed,
        picked=0 if len(set(names)) == 1 else None,
    )
    return await _land(table, thrown, target)


def _armed(strike: Strike, attacker: Creature | None) -> Strike:
    """With the attacker's usual weapon, which a bare number was rolled for. No sword is shot."""
    typed = None if strike.damage is None else read_weapon(strike.damage).dice
    usual = attacker.traits.weapon if attacker else None
    if usual is None or (strike.missile and read_weapon(usual).slashing):
        return strike
    if typed is None and not strike.at_table:
        return replace(strike, damage=usual)
    if strike.slashing is None and not (typed and (typed.pools or typed.words - {"max"})):
        return replace(strike, slashing=read_weapon(usual).slashing or None)
    return strike


def _dice(strike: Strike, attacker: Creature | None, target: Creature) -> int:
    dex = strike.dex or (attacker.traits.dex if attacker else None)
    nimble_pc = target.traits.major and (attacker is None or attacker.friend)
    pixie = attacker and attacker.traits.tiny and target.traits.size == 1 and not target.traits.tiny
    return dex_dice(dex, target.traits.dex) if nimble_pc or pixie else 1


async def _land(table: Table, attacked: Attacked, target: Creature | None) -> Outcome:
    """Record the attack, with its wound once both the location and the damage are known."""
    strike = attacked.strike
    if attacked.undecided or strike.damage is None:
        return await table.commit([attacked])
    damage = read_weapon(strike.damage, strike.slashing, strike.maximum).roll(table.rng)
    if target is None:
        return await table.commit([replace(attacked, damage=damage)])
    index = None
    if attacked.picked is not None:
        index = find_location(attacked.locations[attacked.picked], target)
        if target.locations[index].severed:
            raise Refusal("That part has been severed since the throw. Use `/hitloc` again.")
    struck, wounded = wound(table, target, damage, index)
    return await table.commit([attacked, wounded], [struck])


async def _earlier_attack(
    table: Table, attacked: Attacked | None
) -> tuple[Attacked, Creature | None]:
    if attacked is None:
        raise Refusal("That result is too old for its buttons. Use `/hitloc` again.")
    target = await table.subject_of(attacked.who)
    check_alive(target)
    return attacked, target


async def _awaiting_damage(table: Table, event: int) -> tuple[Attacked, Creature | None]:
    earlier = await table.answer(event, Step.DAMAGE)
    attacked, target = await _earlier_attack(table, earlier.first(Attacked))
    if attacked.undecided or attacked.strike.damage is not None:
        raise Refusal("That throw is not waiting for damage. Use `/hitloc` again.")
    return attacked, target
