"""From results to pictures: what each drawing is allowed to show."""

from collections.abc import Sequence
from dataclasses import replace

from bot.pictures import Picture, open_page
from bot.render import Drawing, Label, Scene, draw_sheet, draw_throw, draw_wounds
from bot.rules.body import Point
from bot.rules.creature import Creature
from bot.rules.story import Attacked
from bot.rules.zones import Zones
from bot.service import stock
from bot.service.hitting import ByEye
from bot.service.paper import scene_of
from bot.service.seat import Seat
from bot.service.table import Outcome


def body_of(outcome: Outcome, attacked: Attacked) -> Creature:
    return (
        outcome.creatures[attacked.who.id]
        if attacked.who
        else stock.body_for(attacked.strike.target)
    )


async def throw(
    seat: Seat, outcome: Outcome, attacked: Attacked, labels: Sequence[Label]
) -> Drawing:
    """A throw tumbles once. Its pick or its damage, which come later, redraw it at rest."""
    body = body_of(outcome, attacked)
    picture, zones = await _materials(seat, body)
    step = outcome.event.step
    tumbles = outcome.setting.server.animated and not (step and step.supersedes)
    tumbles = tumbles and not seat.service.behind(seat.server)

    def draw() -> Drawing:
        scene = replace(scene_of(body, picture, zones, labels), crosshair=attacked.crosshair)
        if attacked.strike.missile:
            scene = replace(scene, reach=None)
        picked = attacked.picked if len(attacked.landings) > 1 else None
        seed = hash(attacked.landings[0].centre)  # So that a redrawn die shows the same face.
        return draw_throw(scene, attacked.landings, seed, animated=tumbles, picked=picked)

    return await seat.draw(draw)


async def throw_by_eye(seat: Seat, thrown: ByEye) -> Drawing:
    tumbles = thrown.animated and not seat.service.behind(seat.server)
    seed = seat.service.rng.getrandbits(32)

    def draw() -> Drawing:
        scene = Scene(open_page(thrown.picture), None, (), thrown.crosshair)
        return draw_throw(scene, [thrown.landing], seed, animated=tumbles)

    return await seat.draw(draw)


async def wounds(seat: Seat, creature: Creature, labels: Sequence[Label]) -> Drawing:
    picture, zones = await _materials(seat, creature)
    return await seat.draw(lambda: draw_wounds(scene_of(creature, picture, zones, labels)))


async def sheet(
    seat: Seat, body: Creature, labels: Sequence[Label], marking: int | None = None
) -> Drawing:
    picture, zones = await _materials(seat, body)
    on_part = marking is not None and marking < len(body.locations)
    pins: Sequence[Point] = body.locations[marking or 0].spots if on_part else ()
    return await seat.draw(
        lambda: draw_sheet(
            scene_of(body, picture, zones, labels),
            highlight=marking if on_part else None,
            pins=pins,
        )
    )


async def _materials(seat: Seat, body: Creature) -> tuple[Picture, Zones]:
    gallery = seat.service.gallery
    picture = await gallery.picture(seat.server, body.picture)
    return picture, await gallery.zones(seat.server, body.picture, body.parts)
