"""Parting a person from the others who touch them in the picture."""

import numpy as np
from scipy import ndimage

from bot.vision.arrays import Floats, Mask, centre, pieces, softmax
from bot.vision.edges import Edges
from bot.vision.glancing import Glance
from bot.vision.heads import Sort
from bot.vision.limbs import union


def without_bystanders(figure: Mask, glance: Glance, edges: Edges) -> tuple[Mask, bool]:
    """The figure of the most prominent person, and whether another is nearly as prominent.

    Someone else is a clear head with a trunk of its own beneath it. So an ettin stays whole.
    """
    chances = softmax(glance.sorts)
    headness, trunk = chances[..., Sort.HEAD], figure & (chances[..., Sort.TORSO] > 0.3)
    heads = [head for head in pieces(figure & (headness > 0.5))[:8] if head.sum() >= 12]
    heads = [head for head in heads if headness[head].max() > 0.75]
    people = [head for head in heads if (trunk & _beneath(head, 0.7)).sum() > 0.4 * head.sum()]
    if len(people) < 2:
        return figure, False
    main, *others = sorted(people, key=lambda head: -_prominence(head, headness))
    apart = 1.9 * np.sqrt(main.sum())
    others = [head for head in others if abs(centre(head)[0] - centre(main)[0]) > apart]
    if not others:
        return figure, False
    theirs = figure & union([head | _beneath(head, 0.3) for head in others]) & ~main
    # The larger person reaches further, so starts with more.
    lead = np.sqrt(main.sum()) - np.sqrt(max(head.sum() for head in others))
    own = ndimage.binary_dilation(
        main | _beneath(main, 0.3) & figure, iterations=max(round(lead * 1.3), 1), mask=figure
    )
    kept, _ = edges.share(figure, [own & ~theirs, theirs])
    return kept, _prominence(others[0], headness) > 0.4 * _prominence(main, headness)


def _prominence(head: Mask, headness: Floats) -> float:
    return float(headness[head].sum() * (1 - 1.2 * abs(centre(head)[0] / head.shape[1] - 0.5)))


def _beneath(head: Mask, half_width: float) -> Mask:
    """Where a standing body would be. `half_width` is in head sizes."""
    (x, y), size = centre(head), np.sqrt(head.sum())
    down, across = np.indices(head.shape)
    return np.asarray((abs(across - x) < half_width * size) & (down > y) & (down < y + 4 * size))
