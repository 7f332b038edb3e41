"""How artists usually draw each body plan.

A pose is a `parts` text over the figure's bounding box, facing left, or up if seen from above.
A plan's first pose sets the order of its locations.
"""

from bot.rules.body import Plan

POSES: dict[Plan, tuple[str, ...]] = {
    Plan.HUMANOID: (
        """head 50x8, torso 50x27 50x40 50x52, left arm 74x27 84x39 90x52,
        right arm 26x27 16x39 10x52, left leg 63x65 66x79 69x93, right leg 37x65 34x79 31x93""",
    ),
    Plan.QUADRUPED: (
        """head 7x22 16x18, torso 30x36 46x36 64x33, left foreleg 33x64 33x90,
        right foreleg 24x66 21x90, left hind leg 70x58 72x90, right hind leg 80x66 85x90,
        tail 86x32 95x50""",
    ),
    Plan.DRAGON: (
        """head 6x28 16x32, torso 26x56 38x66 52x68, left wing 52x42 58x22 78x18 76x40,
        right wing 32x34 30x14, left foreleg 33x80 32x94, right foreleg 22x78 18x92,
        left hind leg 60x78 62x94, right hind leg 50x84 48x94, tail 74x76 86x74 95x62""",
    ),
    Plan.THEROPOD: (
        """head 6x14 17x12, torso 30x30 42x38 55x40, left arm 28x50 23x55, right arm 21x44,
        left leg 55x60 58x78 55x94, right leg 42x64 40x80 35x94, tail 70x42 83x46 95x50""",
    ),
    Plan.HYDRA: (
        """head 1 6x50 18x56, head 2 8x24 22x38, head 3 26x8 32x32, head 4 46x8 42x32,
        head 5 62x20 52x38, torso 38x62 52x64 64x66, left foreleg 42x82 42x94,
        right foreleg 30x80 27x94, left hind leg 70x80 73x94, right hind leg 58x84 57x94,
        tail 80x66 90x58 95x42""",
    ),
    Plan.BIRD: (
        """head 8x12 22x12, torso 28x38 38x56, left wing 52x42 68x54, right wing 46x28,
        left leg 48x78 46x94, right leg 36x78 32x94, tail 82x66 94x76""",
    ),
    Plan.SPIDER: (
        """head 50x38, abdomen 50x55 50x68, left leg 1 40x22 35x4, left leg 2 28x32 8x24,
        left leg 3 26x50 5x62, left leg 4 30x68 22x94, right leg 1 60x22 65x4,
        right leg 2 72x32 92x24, right leg 3 74x50 95x62, right leg 4 70x68 78x94""",
    ),
    Plan.INSECT: (
        """head 50x8 50x20, thorax 50x38, abdomen 50x60 50x80, left foreleg 30x28 15x15,
        right foreleg 70x28 85x15, left midleg 25x46 5x52, right midleg 75x46 95x52,
        left hind leg 24x68 10x92, right hind leg 76x68 90x92""",
    ),
    Plan.SNAKE: ("head 10x12 24x8, body 32x34 22x62 34x88 54x70 70x84, tail 86x76 95x56",),
    Plan.FISH: (
        """head 6x54 17x52, body 32x52 48x52 66x52, dorsal fin 44x12, pectoral fin 33x88,
        tail 82x52 94x24 93x76""",
    ),
    Plan.SNAIL: ("head 6x40 14x60, shell 48x36 62x22 72x48 56x58, body 28x88 56x92 88x92",),
    Plan.BLOB: ("body 50x55 30x65 70x65 50x30",),
}
