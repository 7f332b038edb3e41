"""Fitting each head to the lessons. All are small and held tight, so as to carry to other art."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.rules.body import Kind, Part, Plan
from bot.rules.names import words_of
from bot.vision.arrays import Floats, Ints
from bot.vision.heads import Heads, Sort, inputs, summary
from training.features import SEED, Lesson
from training.network import fit_network

_PATCHES_A_LESSON = 90
_BEASTS = (Plan.QUADRUPED, Plan.DRAGON, Plan.HYDRA)


def fit_heads(lessons: Sequence[Lesson]) -> Heads:
    return Heads(*_anatomy(lessons), _left(lessons), _near(lessons), *_drawings(lessons))


def sort_of(part: Part, plan: Plan) -> Sort | None:
    """None for an oddity, such as a flail, which would teach nothing about other creatures."""
    words = words_of(part.name)
    if part.kind is Kind.OTHER:
        return Sort.FIN if "fin" in words else Sort.SHELL if "shell" in words else None
    if "foreleg" in words and plan in _BEASTS:
        return Sort.FORELEG
    return Sort[part.kind.name]


def _anatomy(lessons: Sequence[Lesson]) -> tuple[Floats, Floats, Floats]:
    """The hidden layer, and the figure and the sorts that are read from it."""
    on, sorts = [], []
    for lesson in lessons:
        named = (sort_of(part, lesson.monster.plan) for part in lesson.monster.parts)
        sorts.append(_by_part(lesson, [-1 if sort is None else sort for sort in named]))
        on.append((lesson.shares[..., 0] < 0.6) * 1)
    hidden, figure = fit_network(*_drawn(lessons, on), width=64, evenness=1)
    more, sort = fit_network(*_drawn(lessons, sorts), width=192, evenness=0.6)
    # Two networks are kept side by side as one, each with no weight on the other's units.
    figure = figure[:, 1:] - figure[:, :1]
    figure = np.insert(figure, [-1] * more.shape[1], 0, axis=0)
    sort = np.insert(sort, [0] * hidden.shape[1], 0, axis=0)
    return np.hstack([hidden, more]), figure, sort


def _left(lessons: Sequence[Lesson]) -> Floats:
    upright = [each for each in lessons if each.monster.plan is Plan.HUMANOID]
    # In a mirror, the limb that was drawn as the right is the left.
    answers = [_by_side(each, "right" if each.mirrored else "left") for each in upright]
    return _logistic(*_drawn(upright, answers), evenness=1, tightness=0.02)


def _near(lessons: Sequence[Lesson]) -> Floats:
    beasts = [each for each in lessons if each.monster.plan in (*_BEASTS, Plan.THEROPOD)]
    answers = []
    for lesson in beasts:
        across = {part.kind: part.spots[0][0] for part in lesson.monster.parts}
        answers.append(
            _by_side(lesson, "left" if across[Kind.HEAD] < across[Kind.TORSO] else "right")
        )
    return _logistic(*_drawn(beasts, answers), evenness=1, tightness=0.02)


def _by_side(lesson: Lesson, side: str) -> Ints:
    first_words = (words_of(part.name)[0] for part in lesson.monster.parts)
    return _by_part(
        lesson, [word == side if word in ("left", "right") else -1 for word in first_words]
    )


def _drawings(lessons: Sequence[Lesson]) -> tuple[Floats, Ints]:
    """A class for each drawing, since a bat and a roc share a plan but not a look."""
    plans = {each.monster.name: list(Plan).index(each.monster.plan) for each in lessons}
    read = [summary(each.patches, 1 - each.shares[..., 0].astype(np.float32)) for each in lessons]
    wanted = np.array([list(plans).index(each.monster.name) for each in lessons])
    return _logistic(np.stack(read), wanted, evenness=1, tightness=0.05), np.array(
        [*plans.values()]
    )


def _by_part(lesson: Lesson, answers: Sequence[int]) -> Ints:
    """For each patch the answer for its main part, or -1 if it is mostly scenery."""
    main = np.array(answers)[lesson.shares[..., 1:].argmax(-1)]
    return np.where(lesson.shares[..., 0] < 0.65, main, -1)


def _drawn(lessons: Sequence[Lesson], answers: Sequence[Ints]) -> tuple[Floats, Ints]:
    """Some patches of each lesson that have an answer, and those answers."""
    rng = np.random.default_rng(SEED)
    read, wanted = [], []
    for lesson, answer in zip(lessons, answers, strict=True):
        chosen = tuple(rng.permutation(np.argwhere(answer >= 0))[:_PATCHES_A_LESSON].T)
        read.append(inputs(lesson.patches)[chosen])
        wanted.append(answer[chosen])
    return np.concatenate(read), np.concatenate(wanted)


def _logistic(read: Floats, wanted: Ints, evenness: float, tightness: float) -> Floats:
    """`evenness` is how far rare answers are weighted up, where 1 makes all count alike."""
    weights = np.bincount(wanted)[wanted] ** -float(evenness)
    middle = read.mean(0)
    model = LogisticRegression(C=1 / tightness, max_iter=200, tol=1e-3)
    model.fit(read - middle, wanted, weights / weights.sum())
    return np.vstack([model.coef_.T, model.intercept_ - model.coef_ @ middle]).astype(np.float32)
