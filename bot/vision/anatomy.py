"""Deciding a creature's body plan, and the sort of part that each of its cells is."""

import numpy as np
from scipy import ndimage

from bot.rules.body import Plan
from bot.vision.arrays import Floats, Ints, Mask, filled_from, pieces, softmax
from bot.vision.edges import Edges
from bot.vision.faces import false_heads, with_head
from bot.vision.glancing import Glance
from bot.vision.heads import NOTHING, Sort
from bot.vision.names import plan_in_name

_BEAST = {Sort.HEAD, Sort.TORSO, Sort.FORELEG, Sort.LEG, Sort.TAIL}
_BUG = {Sort.HEAD, Sort.TORSO, Sort.LEG}
_USUAL = {
    Plan.HUMANOID: {Sort.HEAD, Sort.TORSO, Sort.ARM, Sort.LEG},
    Plan.QUADRUPED: _BEAST,
    Plan.DRAGON: _BEAST | {Sort.WING},
    Plan.THEROPOD: {Sort.HEAD, Sort.TORSO, Sort.ARM, Sort.LEG, Sort.TAIL},
    Plan.HYDRA: _BEAST,
    Plan.BIRD: {Sort.HEAD, Sort.TORSO, Sort.WING, Sort.LEG, Sort.TAIL},
    Plan.SPIDER: _BUG,
    Plan.INSECT: _BUG,
    Plan.SNAKE: {Sort.HEAD, Sort.TORSO, Sort.TAIL},
    Plan.FISH: {Sort.HEAD, Sort.TORSO, Sort.FIN, Sort.TAIL},
    Plan.SNAIL: {Sort.HEAD, Sort.TORSO, Sort.SHELL},
    Plan.BLOB: {Sort.TORSO},
}
# What else a picture may show, and how much of the figure must clearly be that.
_UNUSUAL = {Sort.HEAD: 0.04, Sort.ARM: 0.05, Sort.LEG: 0.06, Sort.WING: 0.035, Sort.TAIL: 0.02}
# What a sort that this body lacks is taken for.
_LIKE = {
    Sort.ARM: (Sort.FORELEG, Sort.LEG, Sort.WING, Sort.FIN),
    Sort.FORELEG: (Sort.ARM, Sort.LEG, Sort.FIN),
    Sort.LEG: (Sort.FIN,),
    Sort.WING: (Sort.FIN, Sort.TORSO),
    Sort.FIN: (Sort.WING, Sort.TAIL),
    Sort.SHELL: (Sort.TORSO,),
}
_NAME_WEIGHT = 2.5
_TORSO_FAVOUR = 1.4  # Training weights the rarer sorts up, and this gives some back.
_HEAD_FAVOUR = 1.5  # Heads are small, so smoothing eats into them.


def choose_plan(glance: Glance, figure: Mask, name: str) -> tuple[Plan, float]:
    """The likeliest plan by the creature's looks, its parts and its name, and how likely it is."""
    shares = softmax(glance.sorts[figure] * 2).mean(0)
    scores = glance.plans(figure)
    for index, plan in enumerate(Plan):
        # Demons and nagas are people too.
        likely = _USUAL[plan] | ({Sort.WING, Sort.TAIL} if plan is Plan.HUMANOID else set())
        scores[index] -= 4 * sum(shares[sort] for sort in Sort if sort not in likely)
    heads = pieces(figure & (glance.headness > 0.6))
    many_headed = sum(head.sum() > 0.25 * heads[0].sum() for head in heads) > 2
    scores[list(Plan).index(Plan.HYDRA)] += 1 if many_headed else -1
    if shares[Sort.SHELL] < 0.03:
        scores[list(Plan).index(Plan.SNAIL)] -= 3
    if named := plan_in_name(name):
        scores[list(Plan).index(named)] += _NAME_WEIGHT
    return list(Plan)[scores.argmax()], float(softmax(scores).max())


def sort_cells(glance: Glance, figure: Mask, edges: Edges, plan: Plan, strict: bool) -> Ints:
    """Each cell's `Sort`, or `NOTHING` off the figure. `strict` allows only the plan's own."""
    chances = glance.chances.copy()
    allowed = set(_USUAL[plan])
    if not strict:
        allowed |= {sort for sort in _UNUSUAL if _is_shown(chances, figure, sort)}
    if plan is Plan.HYDRA:
        allowed.discard(Sort.ARM)  # Its necks reach out like arms.
    for sort in set(Sort) - allowed:
        likes = [like for like in _LIKE.get(sort, ()) if like in allowed]
        total = chances[..., likes].sum(2, keepdims=True) + 1e-6
        chances[..., likes] *= 1 + chances[..., [sort]] / total
    if Sort.FORELEG in allowed:
        # Which legs are which is settled later, by where they are.
        chances[..., Sort.LEG] += 0.7 * chances[..., Sort.FORELEG]
    order = sorted(allowed - {Sort.FORELEG})
    chances[..., Sort.HEAD] *= _HEAD_FAVOUR
    chances[..., Sort.TORSO] *= _TORSO_FAVOUR
    if plan is not Plan.HYDRA:
        chances[false_heads(glance, figure), Sort.HEAD] *= 0.02
    scores = np.log(chances[..., order] + 1e-6)
    scores = 0.8 * scores + 0.2 * edges.blend(scores, 2)
    sorts = np.array(order)[edges.settle(scores, pull=1.5, soften=1.2).argmax(2)]
    sorts = _without_crumbs(np.where(figure, sorts, NOTHING))
    return sorts if plan is Plan.BLOB else with_head(sorts, glance, plan)


def _is_shown(chances: Floats, figure: Mask, sort: Sort) -> bool:
    clear = pieces(figure & (chances[..., sort] > 0.55))[:2]
    return bool(sum(piece.sum() for piece in clear) > _UNUSUAL[sort] * figure.sum())


def _without_crumbs(sorts: Ints) -> Ints:
    """Scraps of one sort go to whatever is round them."""
    figure = sorts != NOTHING
    kept = np.zeros_like(figure)
    for sort in np.unique(sorts[figure]):
        labels, _ = ndimage.label(sorts == sort, np.ones((3, 3)))
        sizes = np.bincount(labels.ravel())
        least = 0.003 if sort == Sort.HEAD else 0.006
        kept |= (labels > 0) & (sizes[labels] >= max(least * figure.sum(), 0.06 * sizes[1:].max()))
    return np.where(figure, filled_from(sorts, kept), NOTHING) if kept.any() else sorts
