"""Telling the creature from its scenery, and from anyone else in the picture."""

import numpy as np
from scipy import ndimage

from bot.pictures.figure import Setting, find_figure
from bot.pictures.grid import Grid
from bot.pictures.picture import Picture, decode
from bot.vision.arrays import Floats, Mask, centre, distance_to, pieces, sigmoid, softmax
from bot.vision.edges import Edges
from bot.vision.glancing import Glance
from bot.vision.heads import Sort

_SPECK = 12  # Cells.


def backdrop_scores(picture: Picture, grid: Grid) -> Floats:
    """What transparency or plain paper says about each cell, to add to the model's scores."""
    image = decode(picture)
    figure = find_figure(image, grid)
    inside = np.asarray(grid.image(figure.shape))
    if figure.setting is Setting.CUT_OUT:
        return np.where(inside, 2.0, -30.0)
    if figure.setting is Setting.PAPER:
        return np.where(inside, 0.7, -1.5)
    return np.where(inside | (image.mode == "RGB"), 0.0, -30.0)


def all_figures(glance: Glance, backdrop: Floats, edges: Edges) -> Mask:
    """The cells that show any creature."""
    scores = glance.figure + backdrop + 0.2
    scores = scores + 0.6 * _colour_scores(edges.colours, scores)
    scores = 0.5 * scores + 0.5 * edges.blend(np.clip(scores, -3, 3), 2)
    chances = edges.settle(np.dstack([scores, np.zeros_like(scores)]), pull=2.5)
    figures = chances[..., 0] > 0.5
    holes, _ = ndimage.label(~figures)
    small = np.bincount(holes.ravel())[holes] < _SPECK
    return np.asarray(figures | small & (backdrop > -10))


def main_figure(figures: Mask, glance: Glance) -> tuple[Mask, bool]:
    """The creature that the picture is of, and whether another rivals it."""
    groups = [piece & figures for piece in pieces(ndimage.binary_dilation(figures))[:12]]
    if not groups:
        return figures, False
    heads = softmax(glance.sorts)[..., Sort.HEAD] > 0.6
    sureness = sigmoid(glance.figure)

    def has_head(group: Mask) -> bool:
        return bool((group & heads).sum() > max(0.02 * group.sum(), 4))

    def weight(group: Mask) -> float:
        off_centre = np.linalg.norm(centre(group) / group.shape[::-1] - 0.5)
        return float(sureness[group].sum() * (1 - off_centre) * (1 if has_head(group) else 0.4))

    main, *others = sorted(groups, key=weight, reverse=True)
    gaps, reach = distance_to(main), 0.2 * np.sqrt(main.sum())
    rivalled = any(has_head(other) and weight(other) > 0.45 * weight(main) for other in others)
    headless = not has_head(main)
    for other in others:
        # A hand or a tail may be cut off from the body by something in front of it.
        is_stray = (
            gaps[other].min() < reach and other.sum() > _SPECK and sureness[other].mean() > 0.7
        )
        if is_stray and (headless or not has_head(other)):
            main = main | other
    return main, rivalled


def _colour_scores(colours: Floats, scores: Floats) -> Floats:
    """How much more each cell's colour is found on the creature than in the scenery near it."""
    low, high = colours.min((0, 1)), colours.max((0, 1))
    bins = tuple(((colours - low) / (high - low + 1) * 14).astype(int).transpose(2, 0, 1))
    on = scores > 0.7
    off = (scores < -0.7) & (distance_to(on) < 20)
    counts = []
    for where in (on, off):
        count = np.zeros((14, 14, 14))
        np.add.at(count, bins, where / max(where.sum(), 1))
        counts.append(ndimage.gaussian_filter(count, 0.6)[bins] + 2e-4)
    return np.asarray(np.clip(np.log(counts[0] / counts[1]), -2.5, 2.5))
