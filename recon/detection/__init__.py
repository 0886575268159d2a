"""From footage to boxes, masks and keypoints."""

from importlib.util import find_spec


def is_installed() -> bool:
    """Whether the `pretrained` extra is."""
    return find_spec("transformers") is not None
