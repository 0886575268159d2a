"""Every tunable of the fit, as data. The defaults serve all trials."""

from dataclasses import dataclass, field

from fitting.schedule import Schedule

REFERENCE_FPS = 50.0
"""Weights are stated at this frame rate, and scaled so that they mean the same at any other."""


@dataclass(frozen=True, kw_only=True)
class SolverOptions:
    """Levenberg-Marquardt's settings.

    A damping of 1 weighs a step as if each angle had a prior of one radian, and each shared unknown a hundredth of
    its own prior's precision.
    """

    tolerance: float = 0.02  # It has converged once a step lowers the cost by less than this share.
    initial_damping: float = 10.0
    negligible_damping: float = 4.0  # Under this, a step's factor is near enough to learn priors from.
    max_tries: int = 6  # of one step, each damped more
    max_turn_rad: float = 0.5  # of any angle, in one step


@dataclass(frozen=True, kw_only=True)
class NoiseOptions:
    """The model of a detector's random error."""

    window_frames: float = 3.0  # over which its size is estimated
    shrinkage: float = 0.3  # of that local size toward the whole trial's, in frames' worth of evidence
    degrees_of_freedom: float = 30.0  # of Student's t
    gate: float = 25.0  # A squared error of this many variances has lost half its weight.
    floor_m: float = 0.002
    max_correlation: float = 0.95
    max_memory_s: float = 0.25  # What lasts longer is a bias, which no motion can be told from.


@dataclass(frozen=True, kw_only=True)
class BiasOptions:
    """Prior standard deviations, per axis, of a detector's systematic errors. The first two are then learnt."""

    limb_offset_m: float = 0.006
    camera_bias_m: float = 0.006
    skin_offset_m: float = 0.025
    spine_offset_m: float = 0.002
    offset_per_bias: float = 1.4  # The limbs' offsets are at least this many times the cameras' biases.
    smallest_m: float = 0.001
    largest_m: float = 0.04
    negligible_m: float = 0.003  # Smaller camera biases are not fitted.


@dataclass(frozen=True, kw_only=True)
class OutlineOptions:
    """How the silhouettes are weighed."""

    # Per metre of outline and square metre of distance. Errors along an outline are alike, so 14 cm of it count as
    # one measurement with an error of 8 mm.
    weight: float = 110_000.0
    along_share: float = 0.1  # how much a pair's distance along the outline counts against it
    shoulder_distrust: float = 3.0  # No skinning follows the shoulder blades.
    scale_per_scatter: float = 1.5  # The robust scale widens to this many times the masks' own scatter.
    sample_frames: int = 8  # how many frames stand for the trial, where not all are needed


@dataclass(frozen=True, kw_only=True)
class SmoothnessOptions:
    """The prior on jerk, which is the third difference in time at `REFERENCE_FPS`."""

    position_jerk_m: float = 0.002
    root_jerk_rad: float = 0.01
    angle_jerk_share: float = 0.03  # of an angle's usual spread
    smallest_ratio: float = 0.05  # of the learnt size over the starting one
    largest_ratio: float = 20.0
    window_s: float = 0.3  # over which the size is learnt
    prior_count: float = 0.012  # The starting size counts as this many observed differences in the trial's,
    local_count: float = 1.0  # and the trial's as this many in a window's.
    gain: float = 1.4  # Real jerk is not white, and the most probable size would clip the peaks of speed.
    headroom: float = 1.5  # over a cut-off that the user sets, which a filter then applies exactly
    step_sigma: float = 0.2  # of first differences, in metres or radians: only enough to hold frames that nothing does


@dataclass(frozen=True, kw_only=True)
class AnatomyOptions:
    """The prior on the joint angles, and the weight of what was measured on the subject."""

    limit_sigma_rad: float = 0.03  # how soft the ends of each angle's range are
    postures_per_s: float = 6.0  # Neighbouring frames do not draw their posture anew.
    girdle_rhythm: float = 0.3  # the collar's rise for each radian of the arm's elevation
    height_sigma_m: float = 0.004
    density_kg_m3: float = 1020.0  # of a whole body, with air in its lungs
    density_spread: float = 0.03  # relative


@dataclass(frozen=True, kw_only=True)
class ClockOptions:
    """When the cameras' clocks become unknowns of the fit."""

    min_lag_frames: float = 0.12
    min_standard_errors: float = 4.0
    max_lag_frames: float = 3.0  # The motion cannot be trusted to tell a longer one.
    image_shift_m: float = 0.002  # the prior on a calibration's error at the subject, which must not pass for a lag


@dataclass(frozen=True, kw_only=True)
class DoubtOptions:
    """How far a part of the body is doubted where the outlines contradict it."""

    tolerance_mm: float = 16.0  # An RMS distance from the outlines up to this is no conflict,
    tolerance_per_scatter: float = 2.0  # nor one up to this many times the masks' own scatter,
    lasting_s: float = 0.2  # nor one that holds for less than half of this.
    reach_s: float = 0.8  # A conflict casts doubt on the frames this long before and after it.
    unseen_reach_s: float = 2.0  # The same for a limb that no keypoints place.
    per_conflict: float = 2.5  # A part may be off by this many times its conflict,
    per_conflict_unseen: float = 10.0  # or by this many if no keypoint shows its end,
    per_conflict_sought: float = 3.0  # unless it has been sought in the silhouettes, and found.
    parent_share: float = 0.3  # of its doubt, for the part that carries it and that it has pulled on
    twin_distance_m: float = 0.35  # A left and a right part that are nearer share their doubt.
    outlines_only_m: float = 0.045  # of a part that only outlines place, which do not tell it from what it touches
    merged_m: float = 0.2  # of both twins, where they share their keypoints and there are no outlines
    finger_error_m: float = 0.008  # of any finger tip, since the model's fingers all bend together
    stacked_finger_error_m: float = 0.02  # of one in a streamline, where the hands share an outline
    stacked_distance_m: float = 0.2  # between the wrists


@dataclass(frozen=True, kw_only=True)
class StretchOptions:
    """How a long trial is cut up. These bound the memory, so they count frames."""

    whole_frames: int = 500  # A trial of up to so many is one stretch.
    stretch_frames: int = 300
    overlap_frames: int = 15  # on either side of a cut
    break_frames: int = 50  # No stretch is carried over a longer gap.
    shape_samples: int = 3  # how many places the shape is learnt from
    shape_sample_frames: int = 100


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What may pass as a result. An agreement is the share of both outlines that lies near the other."""

    close_mm: float = 25.0  # An outline agrees where the other one is this near.
    min_agreement: float = 0.72
    min_camera_agreement: float = 0.65
    min_frame_agreement: float = 0.55
    convincing_agreement: float = 0.88  # A start that reaches this needs no rival.
    rival_margin: float = 0.02  # by which a rival must beat the likeliest start
    agreement_per_prior: float = 0.1  # A start loses this much for each factor of e in the cost of its priors.
    stray_agreement: float = 0.65  # A view under this is left out if most cameras convince,
    stray_margin: float = 0.15  # or if all others agree better by this much,
    stray_drop: float = 0.45  # and it convinces at other times, or else then agrees better by this much,
    stray_s: float = 0.2  # and it lasts this long.
    max_keypoint_mm: float = 120.0
    max_conflict_mm: float = 50.0  # by which the masks may move the body away from its keypoints
    max_bad_frames: float = 0.2  # as a share
    max_gap_s: float = 0.25  # Frames that fewer than two cameras saw are bridged if they last no longer.
    max_sigma_m: float = 0.15  # A joint that is less certain is left out.


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """The schedule and the tunables of `fit_body`. Vary one with `dataclasses.replace`."""

    schedule: Schedule = field(default_factory=Schedule)
    solver: SolverOptions = SolverOptions()
    noise: NoiseOptions = NoiseOptions()
    bias: BiasOptions = BiasOptions()
    outline: OutlineOptions = OutlineOptions()
    smoothness: SmoothnessOptions = SmoothnessOptions()
    anatomy: AnatomyOptions = AnatomyOptions()
    clocks: ClockOptions = ClockOptions()
    doubt: DoubtOptions = DoubtOptions()
    stretches: StretchOptions = StretchOptions()
    limits: Limits = Limits()
    click_sigma_m: float = 0.005  # of a joint that a person placed
    click_huber_sigmas: float = 8.0  # past which such a click pulls no harder
    hull_weight: float = 2000.0  # for each sample of the skin, per square metre
    model_error: float = 1.12  # The curvature takes the model for true. On other bodies, errors are this much larger.
