"""A bestiary entry, and the creatures made from it."""

from dataclasses import dataclass

from bot.rules.body import Part, Plan, Point
from bot.rules.creature import Creature, Location, Traits
from bot.rules.hit_dice import HitPoints, read_hit_points
from bot.rules.points import Split, split, with_percentages


@dataclass(frozen=True, slots=True)
class Monster:
    """`hp` and `hd` are kept as typed. `guessed` parts came from the plan, not from the GM."""

    name: str
    picture: str
    plan: Plan
    parts: tuple[Part, ...]
    hp: str | None = None
    hd: str | None = None
    traits: Traits = Traits()  # noqa: RUF009 - frozen
    crosshair: Point | None = None
    percent: bool = False
    guessed: bool = False
    flipped: bool = False

    @property
    def hit_points(self) -> HitPoints:
        """With none given, it has the sum of its fixed points, or else one hit die."""
        if self.hp is None and self.hd is None and not all(part.hp for part in self.parts):
            return read_hit_points(None, "1")
        return read_hit_points(self.hp, self.hd)

    def split(self, total: int | None) -> Split:
        return split(with_percentages(self.parts, self.plan) if self.percent else self.parts, total)

    def specimen(self) -> Creature:
        """One with a typical total, for a sheet. Refuses a monster that could never fight."""
        return self.spawn(0, self.name, self.hit_points.usual)

    def spawn(self, id: int, name: str, total: int | None) -> Creature:
        points = self.split(total)
        locations = tuple(
            Location(part.name, part.kind, hp, hp, spots=part.spots)
            for part, hp in zip(self.parts, points.points, strict=True)
        )
        return Creature(
            id,
            name,
            self.picture,
            locations,
            points.total,
            points.total,
            self.traits,
            self.crosshair,
            self.hit_points.hit_dice,
            plan=self.plan,
        )
