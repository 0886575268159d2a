"""The order of the fit's work, as data: stages, each a list of passes of the solver."""

from dataclasses import dataclass, replace
from typing import Literal

Evidence = Literal["keypoints", "silhouettes", "hulls"]


@dataclass(frozen=True, kw_only=True)
class Guess:
    """Values to try for an angle that no keypoint shows. No contour leads a flat foot to a pointed one."""

    angle: str  # such as "ankle_flexion"; both sides change alike
    changes_deg: tuple[float, ...]
    scale_mm: float  # an outline within this distance of the other counts as matched
    unless_seen: str | None = None  # It is skipped if any keypoint's name contains this.


@dataclass(frozen=True, kw_only=True)
class Pass:
    """One call of the solver, with what comes before and after it."""

    # Before
    drop_small_biases: bool = False  # stop fitting the cameras' biases, if they are negligible
    trust_keypoints: bool = False  # stop fitting the detector's biases, and count them in the uncertainty
    guesses: tuple[Guess, ...] = ()

    # The problem
    evidence: tuple[Evidence, ...] = ("keypoints",)
    free_shape: Literal["none", "skeleton", "all"] = "skeleton"
    shape_precision: float = 1.0  # of the shape's prior
    stiffness: float = 1.0  # multiplies the weight of smoothness
    correlated_noise: bool = True  # whether the keypoints' errors may last from frame to frame
    robust_scale_mm: float = 12.0  # of the Cauchy loss on outlines and hulls
    outlines_per_s: float = 12.0  # how many frames' outlines it uses
    row_mm: float = 36.0  # of outline for each row of the Jacobian

    # The solver
    max_iterations: int = 1
    min_damping: float = 0.0

    # After
    repair_swaps: bool = False
    measure_scatter: bool = False  # widen the robust scale to what the masks allow
    learn_biases: bool = False
    learn_smoothness: bool = False


# At first the residuals are the start's own error, which would pass for correlated noise.
_ROUGH = Pass(correlated_noise=False)
_LEARNING = Pass(learn_biases=True, learn_smoothness=True)

# The model's own error repeats in every frame, so the outlines say less of the shape than they seem to.
_OUTLINES = Pass(evidence=("keypoints", "silhouettes"), free_shape="all", shape_precision=2.0)
_REFINING = replace(_OUTLINES, learn_biases=True, learn_smoothness=True)

# A free shape would swell to the hull, and do worse.
_HULLS = Pass(evidence=("hulls",), free_shape="none")

_FEET = Guess(angle="ankle_flexion", changes_deg=(-20, 0, 20, 40), scale_mm=15)
_FOREARMS = Guess(angle="elbow_twist", changes_deg=(-60, -30, 0, 30, 60), scale_mm=15)
_FEET_WITHOUT_TOES = replace(_FEET, scale_mm=40, unless_seen="toe")


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """The passes of each stage. `joints` is followed by `joints_alone` (and `hulls`), or else by the others."""

    joints: tuple[Pass, ...] = (
        replace(_ROUGH, stiffness=10),
        replace(_ROUGH, stiffness=3, repair_swaps=True),
        _LEARNING,
        replace(_LEARNING, repair_swaps=True),
        _LEARNING,
        replace(_LEARNING, repair_swaps=True, max_iterations=3),
    )
    joints_alone: tuple[Pass, ...] = (
        Pass(trust_keypoints=True, learn_smoothness=True),
        Pass(learn_smoothness=True, repair_swaps=True),
        Pass(max_iterations=6),
    )
    # Large first steps would trap the arms and the neck, hence the damping.
    approach: tuple[Pass, ...] = (
        replace(_OUTLINES, robust_scale_mm=40, min_damping=300, drop_small_biases=True, guesses=(_FEET_WITHOUT_TOES,)),
        replace(_OUTLINES, robust_scale_mm=32, min_damping=100),
        replace(_OUTLINES, robust_scale_mm=26, min_damping=30, guesses=(_FEET, _FOREARMS)),
        replace(_OUTLINES, robust_scale_mm=22, repair_swaps=True, measure_scatter=True),
    )
    # Only where the outlines show that a camera is out of step.
    clocks: tuple[Pass, ...] = (
        replace(_OUTLINES, robust_scale_mm=22, max_iterations=2, repair_swaps=True, measure_scatter=True),
        replace(_OUTLINES, robust_scale_mm=18, max_iterations=4, repair_swaps=True, measure_scatter=True),
    )
    refine: tuple[Pass, ...] = (
        replace(_REFINING, robust_scale_mm=18),
        replace(_REFINING, robust_scale_mm=16),
        replace(_REFINING, robust_scale_mm=14, repair_swaps=True, measure_scatter=True),
        replace(_REFINING, outlines_per_s=17),
        replace(_REFINING, outlines_per_s=17),
        # Few rows in the last passes would leave the result to the luck of which were sampled.
        replace(_REFINING, outlines_per_s=25, row_mm=20, repair_swaps=True, measure_scatter=True),
        replace(_REFINING, outlines_per_s=25, row_mm=20),
        replace(_OUTLINES, outlines_per_s=50, row_mm=14, max_iterations=4),
    )
    # Only where a limb was then sought in the silhouettes. The first passes show whether it was found.
    trying_limb: tuple[Pass, ...] = (
        replace(_OUTLINES, outlines_per_s=25, robust_scale_mm=40, min_damping=100),
        replace(_OUTLINES, outlines_per_s=25, robust_scale_mm=30, min_damping=30),
        replace(_OUTLINES, outlines_per_s=25, robust_scale_mm=22),
    )
    hulls: tuple[Pass, ...] = (
        replace(_HULLS, robust_scale_mm=40, min_damping=300),
        replace(_HULLS, robust_scale_mm=32, min_damping=100),
        replace(_HULLS, robust_scale_mm=26, min_damping=30),
        *(replace(_HULLS, robust_scale_mm=scale_mm) for scale_mm in (22, 18, 16, 14)),
        replace(_HULLS, max_iterations=5),
    )
