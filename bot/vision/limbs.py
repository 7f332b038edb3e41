"""Telling one limb from the next, and the creature's left from its right."""

from functools import reduce

import numpy as np

from bot.vision.arrays import Floats, Ints, Mask, centre, distance_to, pieces
from bot.vision.edges import Edges
from bot.vision.glancing import Glance
from bot.vision.heads import Sort


class Body:
    """A figure whose cells are sorted, and which way it lies."""

    def __init__(self, sorts: Ints, glance: Glance, edges: Edges, upright: bool) -> None:
        self.sorts, self.figure = sorts, sorts >= 0
        self._glance, self._edges, self.upright = glance, edges, upright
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
            limbs = self._halves(mask)
        return self._sided(limbs)

    def quarters(self, mask: Mask) -> tuple[dict[str, Mask], dict[str, Mask]]:
        """A beast's forelegs and hind legs, by side."""
        if not mask.any():
            return {}, {}
        back = np.linalg.norm((self.places - self.front) * (1, 0.3), axis=2)
        ahead = (back[self.core].mean() - back) / self.size
        fore = self._glance.sorts[..., Sort.FORELEG] - self._glance.sorts[..., Sort.LEG]
        fore = 0.5 * (fore + 0.5) + 4 * ahead
        limbs = self.branches(mask, 0.025)
        if len(limbs) < 3 and 0.25 < (fore[limbs[0]] > 0).mean() < 0.75:
            # Seen from the front, a foreleg runs into the hind leg behind it.
            forward = self._edges.blend(np.sign(fore) * limbs[0], 4) > 0
            limbs[:1] = [half for half in (limbs[0] & forward, limbs[0] & ~forward) if half.any()]
        scores = [float(fore[limb].mean()) for limb in limbs]
        hind, front = _two_groups(limbs, scores)
        if len(limbs) < 3 and np.ptp(scores) < 1.2:
            hind, front = ([], limbs) if np.mean(scores) > -0.5 else (limbs, [])
        return self._with_far_leg(self._sided(front)), self._with_far_leg(self._sided(hind))

    def _with_far_leg(self, legs: dict[str, Mask]) -> dict[str, Mask]:
        """What passes for one whole leg of a standing beast is two, one behind the other."""
        if len(legs) != 1:
            return legs
        ((side, leg),) = legs.items()
        if leg.sum() < 0.05 * self.figure.sum() or abs(self._profile) < 0.5:
            return legs
        down = self.places[..., 1]
        lower = leg & (down >= np.quantile(down[leg], 0.55))
        leftwards = self._profile * self._glance.near + 6 * self._across()
        farness = self._edges.blend(leftwards if side == "right" else -leftwards, 3)
        far = lower & (farness > np.quantile(farness[lower], 0.6))
        return {side: leg & ~far, "left" if side == "right" else "right": far}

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
            for leg in self.branches(mask, 0.02)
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

    def _sided(self, limbs: list[Mask]) -> dict[str, Mask]:
        if not limbs:
            return {}
        scores = [self._leftness(limb, limbs) for limb in limbs]
        if len(limbs) == 1:
            # In profile, a limb that shows alone is the near one.
            return {"left" if scores[0] + 1.5 * self._profile > 0 else "right": limbs[0]}
        if self.upright and (min(scores) > 0.7 or max(scores) < -0.7):
            return {"left" if scores[0] > 0 else "right": union(limbs)}
        right, left = _two_groups(limbs, scores)
        return {"left": union(left), "right": union(right)}

    def _halves(self, mask: Mask) -> list[Mask]:
        """Two limbs that lie side by side."""
        scores = self._leftwards()
        scores = self._edges.blend(np.clip(scores - np.median(scores[mask]), -1, 1) * mask, 3)
        return [half for half in (mask & (scores > 0), mask & (scores <= 0)) if half.any()]

    def _is_on_both_sides(self, mask: Mask) -> bool:
        scores = self._leftwards()[mask]
        return bool(min((scores > 0.6).mean(), (scores < -0.6).mean()) > 0.15)

    def _leftwards(self) -> Floats:
        """Pictures mostly face us, which puts the creature's left on our right."""
        if self.upright:
            return self._glance.left + 3 * self._across()
        return 3 * (1 - 0.8 * abs(self._profile)) * self._across()

    def _leftness(self, limb: Mask, limbs: list[Mask]) -> float:
        root = limb & (self._from_core <= np.quantile(self._from_core[limb], 0.6))
        # In profile the near limb shows more of itself, and that tells its side.
        nearness = 0.5 * np.log(limb.sum() / np.mean([each.sum() for each in limbs]))
        nearness += self._glance.near[limb].mean()
        return float(self._leftwards()[root].mean() + self._profile * nearness)


def _two_groups(limbs: list[Mask], scores: list[float]) -> tuple[list[Mask], list[Mask]]:
    """The low and the high, divided so that each group's scores are closest together."""
    order = np.argsort(scores)
    ranked, sizes = np.array(scores)[order], np.sqrt([limbs[at].sum() for at in order])

    def apart(cut: int) -> float:
        low, high = (np.average(ranked[at], weights=sizes[at]) for at in (np.s_[:cut], np.s_[cut:]))
        return float(sizes[:cut].sum() * sizes[cut:].sum() * (high - low) ** 2)

    cut = max(range(1, len(limbs)), key=apart, default=0)
    return [limbs[at] for at in order[:cut]], [limbs[at] for at in order[cut:]]


def union(masks: list[Mask]) -> Mask:
    return reduce(np.logical_or, masks)
