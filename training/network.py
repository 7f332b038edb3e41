"""A network of one hidden layer, which never sees more than a part of its inputs as it learns.

Hiding inputs keeps it from leaning on the few that tell our own drawings apart. On other
people's pictures it names parts better than a linear head does.
"""

import numpy as np

from bot.vision.arrays import Floats, Ints, softmax
from training.features import SEED

_STEPS = 1400
_BATCH = 256
_HIDDEN_SHARE = 0.65
_DECAY = 5e-3
_DOUBT = 0.06  # How much of each answer is spread over the others.
_RATE = 1e-3


def fit_network(read: Floats, wanted: Ints, width: int, evenness: float) -> tuple[Floats, Floats]:
    """Both layers, each with its constants as a last row. Trained by Adam."""
    rng = np.random.default_rng(SEED)
    counts, middle = np.bincount(wanted), read.mean(0)
    weights = counts[wanted] ** -float(evenness)
    weights = (weights / weights.mean() / _BATCH).astype(np.float32)
    targets = np.eye(len(counts), dtype=np.float32) * (1 - _DOUBT) + _DOUBT / len(counts)
    shown = (rng.random((4096, len(middle))) > _HIDDEN_SHARE) / np.float32(1 - _HIDDEN_SHARE)
    shapes = (len(middle), width), (1, width), (width, len(counts)), (1, len(counts))
    layers = [rng.normal(0, 0.02, shape).astype(np.float32) for shape in shapes]
    first, first_constants, second, second_constants = layers
    drifts, spreads = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(1, _STEPS + 1):
        batch = rng.integers(len(read), size=_BATCH)
        given = (read[batch] - middle) * shown[rng.integers(len(shown), size=_BATCH)]
        hidden = np.maximum(given @ first + first_constants, 0)
        errors = softmax(hidden @ second + second_constants) - targets[wanted[batch]]
        errors *= weights[batch, None]
        blame = errors @ second.T * (hidden > 0)
        slopes = (
            given.T @ blame + _DECAY * first,
            blame.sum(0),
            hidden.T @ errors + _DECAY * second,
            errors.sum(0),
        )
        for layer, drift, spread, slope in zip(layers, drifts, spreads, slopes, strict=True):
            drift += 0.1 * (slope - drift)
            spread += 0.01 * (slope**2 - spread)
            layer -= (
                _RATE * (1 - step / _STEPS) * drift / (np.sqrt(spread / (1 - 0.99**step)) + 1e-6)
            )
            layer[np.abs(layer) < 1e-12] = 0  # Denormal numbers are very slow.
    return np.vstack([first, first_constants - middle @ first]), np.vstack(
        [second, second_constants]
    )
