"""One look at a picture, and what comes of it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.pictures import Picture, guess_parts, without_sight
from bot.rules.body import Part, Plan
from bot.vision.weights import ModelState, find_weights


class Doubt(StrEnum):
    UNSURE = "unsure"
    CROWD = "crowd"
    FACE = "face"


@dataclass(frozen=True, slots=True)
class Look:
    """Keep `picture` in place of the one that was looked at, since it holds what was seen.

    If `seen` is false the parts are a pose laid over the picture, and `model` says why.
    """

    picture: Picture
    plan: Plan
    parts: tuple[Part, ...]
    seen: bool
    doubt: Doubt | None = None
    model: ModelState = ModelState.READY


def look(
    picture: Picture, name: str = "", plan: Plan | None = None, model: str | None = None
) -> Look:
    """Find the creature and its parts, in this process. `model` is the value of CALTROP_MODEL.

    With a `plan` the parts are that plan's. Without one they are those that the picture shows.
    """
    weights = find_weights(model, download=False)
    return posed(picture, plan, ModelState.MISSING if weights.path else weights.state)


def posed(picture: Picture, plan: Plan | None, why: ModelState) -> Look:
    """The guess that needs no model."""
    picture, plan = without_sight(picture), plan or Plan.HUMANOID
    return Look(picture, plan, guess_parts(picture, plan), seen=False, model=why)
