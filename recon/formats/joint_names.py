"""The ways in which other programs name and order joints."""

import re

from fitting.body.names import LANDMARKS, both

_SYNONYMS = {"foot_index": "big_toe", "navel": "belly_button", "umbilicus": "belly_button", "top_head": "head_top"}


def _spellings() -> dict[str, str]:
    found: dict[str, str] = {}
    for name in LANDMARKS:
        side, _, part = name.partition("_") if name.startswith(("left_", "right_")) else ("", "", name)
        for word in (part, *(theirs for theirs, ours in _SYNONYMS.items() if ours == part)):
            for mark in (side, side[:1]):
                found |= dict.fromkeys((mark + word.replace("_", ""), word.replace("_", "") + mark), name)
    return found


_SPELLINGS = _spellings()


def known_name(text: str) -> str:
    """`LKnee`, `Left knee` and `knee_l` are `left_knee`. A name that is not ours stays as it is."""
    return _SPELLINGS.get(re.sub(r"[\W_]", "", text.lower()), text)


def joint_name(text: str) -> str:
    """As `known_name`, with any other name put in the same style."""
    return re.sub(r"[\s_-]+", "_", known_name(text).strip().lower())


def _side(side: str, *parts: str) -> tuple[str, ...]:
    return tuple(f"{side}_{part}" for part in parts)


_ARM, _LEG, _FOOT = ("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"), ("big_toe", "small_toe", "heel")
_COCO = ("nose", *both("eye", "ear", *_ARM, *_LEG))
_TOP = ("nose", "neck", *_side("right", *_ARM), *_side("left", *_ARM))
_REST = (*_side("right", *_LEG), *_side("left", *_LEG), "right_eye", "left_eye", "right_ear", "left_ear")
_FEET = (*_side("left", *_FOOT), *_side("right", *_FOOT))
_HALPE = (*_COCO, "head", "neck", "mid_hip", *both(*_FOOT))

LAYOUTS = {"body_25": (*_TOP, "mid_hip", *_REST, *_FEET), "body_25b": (*_COCO, "upper_neck", "head_top", *_FEET)}
LAYOUTS_BY_COUNT = {
    17: _COCO,
    18: (*_TOP, *_REST),
    26: _HALPE,
    133: (*_COCO, *_FEET),
    135: LAYOUTS["body_25b"],
    136: _HALPE,
}
"""The points after those named are of the face and the hands."""
