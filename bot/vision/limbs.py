"""Telling one limb from the next, and the creature's left from its right."""

from functools import reduce

import numpy as np

from bot.vision.arrays import Floats, Ints, Mask, centre, distance_to, pieces
from bot.vision.edges import Edges
from bot.vision.heads import Sort


class Body:
    """A figure whose cells are sorted, and which way it lies."""

    def __init__(self, sorts: Ints, left: Floats, edges: Edges, upright: bool) -> None:
        self.sorts, self.figure = sorts, sorts >= 0
        self._left, self._edges, self.upright = left, edges, upright
        self.size = float(np.sqrt(self.figure.sum()))
        torso, head = self.of(Sort.TORSO), self.of(Sort.HEAD)
        self.core = pieces(torso)[0] if torso.any() else self.figure
        self.middle = centre(self.core)
        self.front = centre(pieces(head)[0]) if head.any() else self.middle - (0, self.size / 2)
        self._from_core = distance_to(self.core)
        self.places = np.indices(sorts.shape)[::-1].transpose(1, 2, 0)
        # 1 when seen in full profile facing the picture's left, which shows its own left side.
        ahead = (self.middle[0] - self.front[0]) / (0.6 * self.size)
        self._profile = 0 if upright else float(np.clip(ahead, -1, 1))

    def of(self, *sorts: Sort) -> Mask:
        return np.isin(self.sorts, sorts)

    def branches(self, mask: Mask, least: float) -> list[Mask]:
        """A shape cut into the limbs that come apart further out, largest first.

        `least` is the share of the shape that a limb must have free of the others.
        """
        tips: list[Mask] = []
        for level in np.quantile(self._from_core[mask], np.linspace(0.85, 0, 12)):
            beyond = pieces(mask & (self._from_core >= level))
            for piece in (each for each in beyond if each.sum() >= max(least * mask.sum(), 6)):
                held = [index for index, tip in enumerate(tips) if (tip & piece).any()]
                if not held:
                    tips.append(piece)
                elif len(held) == 1:
                    tips[held[0]] = piece
        limbs = self._edges.share(mask, tips) if len(tips) > 1 else [mask]
        return sorted(limbs, key=lambda limb: -limb.sum())

    def pair(self, mask: Mask, both: bool) -> dict[str, Mask]:
        """The left and right of two like limbs. `both` divides what seems to be only one."""
        if not mask.any():
            return {}
        limbs = self.branches(mask, 0.06)
        if len(limbs) == 1 and (both or self._is_on_both_sides(mask)):
            limbs = self.halves(mask)
        if len(limbs) == 1:
            return {"left" if self._leftness(mask) + self._profile > 0 else "right": mask}
        scores = [self._leftness(limb) + self._nearness(limb, limbs) for limb in limbs]
        order = np.argsort(scores)
        ranked = np.array(scores)[order]
        if self.upright and ranked[0] > 0.7:
            return {"left": mask}
        if self.upright and ranked[-1] < -0.7:
            return {"right": mask}
        cut = int(np.diff(ranked).argmax()) + 1
        if self.upright and ranked[0] < 0 < ranked[-1]:
            cut = int((ranked < 0).sum())
        left, right = (union([limbs[at] for at in side]) for side in (order[cut:], order[:cut]))
        return {"left": left, "right": right}

    def halves(self, mask: Mask) -> list[Mask]:
        """Two limbs that lie side by side."""
        across = self._across()
        scores = self._left + 3 * (across - across[mask].mean())
        scores = self._edges.blend(np.clip(scores - np.median(scores[mask]), -1, 1) * mask, 3)
        return [half for half in (mask & (scores > 0), mask & (scores <= 0)) if half.any()]

    def ranks(self, mask: Mask) -> dict[str, list[Mask]]:
        """A crawling thing's legs on each side, from front to back."""
        heading = complex(*(self.front - self.middle)) or -1j
        turns = [
            (
                float(
                    np.angle(complex(*(centre(leg) - self.middle / 2 - self.front / 2)) / heading)
                ),
                leg,
            )
            for leg in self.branches(mask, 0.02)[:12]
        ]
        turns.sort(key=lambda turn: abs(turn[0]))
        # Seen from above, its left is anticlockwise from its head.
        return {
            "left": [leg for turn, leg in turns if turn < 0],
            "right": [leg for turn, leg in turns if turn >= 0],
        }

    def _across(self) -> Floats:
        """How far each cell is to the picture's right of the spine, in body sizes."""
        lean = np.array([0.0, 1.0])
        if self.upright:
            spine = self.middle - self.front
            lean = lean + 0.7 * spine / (np.linalg.norm(spine) + 1e-6)
        normal = np.array([lean[1], -lean[0]]) / np.linalg.norm(lean)
        return np.asarray((self.places - self.middle) @ normal / self.size)

    def _is_on_both_sides(self, mask: Mask) -> bool:
        scores = (self._left + 3 * self._across())[mask]
        return bool(min((scores > 0.6).mean(), (scores < -0.6).mean()) > 0.15)

    def _leftness(self, limb: Mask) -> float:
        """Pictures mostly face us, which puts the creature's left on our right."""
        root = limb & (self._from_core <= np.quantile(self._from_core[limb], 0.4))
        weight = 3 * (1 - 0.7 * abs(self._profile))
        return float(self._left[limb].mean() + weight * self._across()[root].mean())

    def _nearness(self, limb: Mask, limbs: list[Mask]) -> float:
        """In profile the nearer limb shows more of itself, and that tells its side."""
        return float(self._profile * np.log(limb.sum() / np.mean([each.sum() for each in limbs])))


def union(masks: list[Mask]) -> Mask:
    return reduce(np.logical_or, masks)
