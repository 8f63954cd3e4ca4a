"""A posed figure: a jointed puppet that faces right, measured in metres from the ground beneath it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from media_jobs.backends.sketch.geometry import turn
from media_jobs.backends.sketch.looks import Look

#: From the middle of the head to its crown. It is a little larger than life, so that it reads when small.
HEAD = 0.128

_Angles = tuple[float, float]
Limb = tuple[complex, complex, complex]


@dataclass(frozen=True)
class Pose:
    """Degrees forward of hanging straight down, for the upper and the lower part of each limb."""

    near_arm: _Angles
    far_arm: _Angles
    near_leg: _Angles = (-5, -7)
    far_leg: _Angles = (7, 2)
    lean: float = 0
    #: Whether it reads only from the side.
    sideways: bool = False


POSES = {
    "stand": Pose((-8, 8), (6, 22)),
    "talk": Pose((-10, 14), (14, 118), lean=2),
    "akimbo": Pose((-52, 48), (6, 16), (-9, -9), (10, 6), lean=-2),
    "hold": Pose((-6, 20), (32, 106)),
    "point": Pose((-14, 10), (88, 96), (-12, -14), (14, 4), lean=4, sideways=True),
    "wave": Pose((-8, 8), (115, 172)),
    "walk": Pose((-26, -8), (22, 52), (26, 12), (-14, -36), lean=4, sideways=True),
    "run": Pose((-62, 16), (44, 138), (62, 14), (-26, -104), lean=20, sideways=True),
    "sit": Pose((16, 92), (28, 104), (84, -6), (88, 8), lean=3, sideways=True),
    "ride": Pose((-4, 30), (4, 20), (84, -6), (88, 8)),
    "kneel": Pose((14, 60), (36, 76), (-6, -92), (86, -4), lean=16, sideways=True),
    "lie": Pose((66, 100), (84, 110), (90, 90), (100, 82), lean=-82, sideways=True),
    "recline": Pose((40, 96), (62, 100), (90, 90), (96, 86), lean=-52, sideways=True),
}


@dataclass(frozen=True)
class Skeleton:
    hip: complex
    #: The unit vector up the spine.
    up: complex
    head: complex
    #: Near, then far.
    arms: tuple[Limb, Limb]
    legs: tuple[Limb, Limb]
    #: How much of its full width the chest shows.
    frontal: float


@dataclass(frozen=True)
class Figure:
    name: str
    look: Look
    pose: str = "stand"
    mood: str = ""
    holding: str = ""
    #: 1 for screen right and -1 for screen left.
    facing: int = 1
    #: Degrees turned from the camera. Past 90 we see the back.
    turned: float = 30
    #: Where it stands: a share of the picture's width, and a multiple of the camera's distance.
    across: float = 0.5
    depth: float = 1

    @property
    def head_height(self) -> float:
        return self.skeleton.head.imag * self.look.height

    @cached_property
    def skeleton(self) -> Skeleton:
        pose = POSES[self.pose]
        if self.holding and self.pose == "walk":
            pose = replace(pose, far_arm=POSES["hold"].far_arm)
        angle = math.radians(max(self.turned, 52) if pose.sideways and self.turned < 90 else self.turned)
        reach = 1 if pose.lean < -45 else min(1, 0.25 + math.sin(angle))
        frontal = math.hypot(math.cos(angle), 0.55 * math.sin(angle)) * self.look.breadth

        def bone(degrees: float, length: float) -> complex:
            step = -1j * turn(degrees) * length
            return complex(step.real * reach, step.imag)

        def limb(root: complex, angles: _Angles, upper: float, lower: float, splay: float) -> Limb:
            joint = root + bone(angles[0], upper) + splay
            return root, joint, joint + bone(angles[1], lower)

        up = 1j * turn(-pose.lean * reach)
        side = up * -1j * abs(math.cos(angle)) * self.look.breadth
        legs = [limb(side * 0.085 * s, a, 0.44, 0.42, 0) for s, a in ((-1, pose.near_leg), (1, pose.far_leg))]
        ground = min(joint.imag for leg in legs for joint in leg) - 0.07
        hip = complex(0, (0.58 if self.pose == "recline" else 0) - ground)
        near, far = (
            limb(hip + up * 0.44 + side * 0.168 * s, angles, 0.29, 0.25, 0.035 * s * side.real)
            for s, angles in ((-1, pose.near_arm), (1, pose.far_arm))
        )
        near_leg, far_leg = ((a + hip, b + hip, c + hip) for a, b, c in legs)
        head = hip + up * complex(0.695, -0.02 * math.sin(angle))
        return Skeleton(hip, up, head, (near, far), (near_leg, far_leg), frontal)
