"""Fitting each head to the lessons. All are linear and held tight, so as to carry to other art."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.rules.body import Kind, Part, Plan
from bot.rules.names import words_of
from bot.vision.arrays import Floats, Ints
from bot.vision.heads import Heads, Sort, inputs, summary
from training.features import SEED, Lesson

_PATCHES_A_LESSON = 70
_BEASTS = (Plan.QUADRUPED, Plan.DRAGON, Plan.HYDRA)


def fit_heads(lessons: Sequence[Lesson]) -> Heads:
    return Heads(_figure(lessons), _sorts(lessons), _left(lessons), _plans(lessons))


def sort_of(part: Part, plan: Plan) -> Sort | None:
    """None for an oddity, such as a flail, which would teach nothing about other creatures."""
    words = words_of(part.name)
    if part.kind is Kind.OTHER:
        return Sort.FIN if "fin" in words else Sort.SHELL if "shell" in words else None
    if "foreleg" in words and plan in _BEASTS:
        return Sort.FORELEG
    return Sort[part.kind.name]


def _figure(lessons: Sequence[Lesson]) -> Floats:
    read, covered = _drawn(lessons, [(each.shares[..., 0] < 0.6) * 1 for each in lessons])
    return _logistic(read, covered, evenness=1, tightness=0.3)


def _sorts(lessons: Sequence[Lesson]) -> Floats:
    answers = []
    for lesson in lessons:
        sorts = (sort_of(part, lesson.monster.plan) for part in lesson.monster.parts)
        answers.append(_by_part(lesson, [-1 if sort is None else sort for sort in sorts]))
    return _logistic(*_drawn(lessons, answers), evenness=0.6, tightness=0.1)


def _left(lessons: Sequence[Lesson]) -> Floats:
    answers = []
    for lesson in lessons:
        sides = {"right": 1, "left": 0} if lesson.mirrored else {"right": 0, "left": 1}
        first_words = (words_of(part.name)[0] for part in lesson.monster.parts)
        answers.append(_by_part(lesson, [sides.get(word, -1) for word in first_words]))
    return _logistic(*_drawn(lessons, answers), evenness=1, tightness=0.02)


def _plans(lessons: Sequence[Lesson]) -> Floats:
    read = [summary(each.patches, 1 - each.shares[..., 0].astype(np.float32)) for each in lessons]
    plans = np.array([list(Plan).index(each.monster.plan) for each in lessons])
    return _logistic(np.stack(read), plans, evenness=1, tightness=0.1)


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
