"""The bodies that we model, how often, and from where they are seen."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import Generator

from bot.rules.body import Plan
from bot.vision.arrays import Floats, Ints
from training.clay import beasts, bugs, monsters
from training.clay.camera import photograph
from training.clay.joints import Joint, rotation
from training.clay.people import person


@dataclass(frozen=True, slots=True)
class ClayBody:
    """`often` is how many go into a round of training."""

    model: Callable[[Generator, float], Joint]
    plan: Plan
    often: int

    @property
    def name(self) -> str:
        return f"clay {self.model.__name__}"


BODIES = (
    ClayBody(person, Plan.HUMANOID, 44),
    ClayBody(beasts.beast, Plan.QUADRUPED, 20),
    ClayBody(beasts.lizard, Plan.QUADRUPED, 4),
    ClayBody(beasts.dragon, Plan.DRAGON, 9),
    ClayBody(beasts.hydra, Plan.HYDRA, 2),
    ClayBody(beasts.theropod, Plan.THEROPOD, 2),
    ClayBody(beasts.bird, Plan.BIRD, 6),
    ClayBody(beasts.snake, Plan.SNAKE, 2),
    ClayBody(beasts.fish, Plan.FISH, 1),
    ClayBody(bugs.spider, Plan.SPIDER, 3),
    ClayBody(bugs.insect, Plan.INSECT, 4),
    ClayBody(bugs.scorpion, Plan.SPIDER, 2),
    ClayBody(bugs.crab, Plan.SPIDER, 1),
    ClayBody(monsters.demon, Plan.HUMANOID, 5),
    ClayBody(monsters.ape, Plan.HUMANOID, 4),
    ClayBody(monsters.naga, Plan.HUMANOID, 3),
    ClayBody(monsters.centaur, Plan.QUADRUPED, 1),
    ClayBody(monsters.wyvern, Plan.DRAGON, 2),
    ClayBody(monsters.behemoth, Plan.QUADRUPED, 3),
    ClayBody(monsters.wader, Plan.BIRD, 3),
    ClayBody(monsters.snail, Plan.SNAIL, 2),
)


def portray(rng: Generator, body: ClayBody, side: int) -> tuple[Floats, Ints, Floats]:
    """RGBA, the answer for each pixel, and the body's three axes as the camera sees them."""
    upright, crawls = body.plan is Plan.HUMANOID, body.plan in (Plan.SPIDER, Plan.INSECT)
    shares = (0.4, 0.28, 0.15, 0.08, 0.09) if upright else (0.12, 0.36, 0.43, 0.08, 0.01)
    yaw = rng.choice([0, 0.75, 1.45, 2.3, 3], p=shares) * rng.choice([-1, 1]) + rng.normal(0, 0.22)
    pitch, roll = rng.normal(0.05 if upright else 0.17, 0.17), rng.normal(0, 0.07)
    if crawls or (body.plan is Plan.SNAKE or body.model is beasts.lizard):
        pitch = rng.uniform(0.15, 0.9)
    if crawls and rng.random() < 0.35:
        pitch, yaw = rng.uniform(1.1, 1.57), rng.uniform(-math.pi, math.pi)
    if body.model is beasts.fish:
        yaw = rng.choice([-1, 1]) * rng.normal(1.4, 0.3)
    view = rotation(pitch, 0, roll) @ rotation(0, yaw, 0)
    is_close = rng.random() < (0.35 if upright else 0 if crawls else 0.15)
    closeness = rng.uniform(0.15, 0.55) if is_close else 0
    return *photograph(rng, body.model(rng, -yaw).shapes, view, side, closeness), view
