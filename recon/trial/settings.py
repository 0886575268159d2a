"""`trial.toml`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from calibration.camera import Array
from recon.errors import InputError
from recon.formats.settings import read_toml, validated


def _lower(value: Any) -> Any:
    return value.strip().lower().removeprefix("+") if isinstance(value, str) else value


Lower = BeforeValidator(_lower)
Side = Annotated[int, Field(ge=16, le=16_384)]
Number = Annotated[float, Field(strict=True)]


class TrialSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    fps: Annotated[Number, Field(ge=1, le=2000)] | None = None
    image_size: tuple[Side, Side] | None = None
    medium: Annotated[Literal["water", "air"], Lower] | None = None
    cameras: str | None = None
    units: Annotated[Literal["m", "cm", "mm"], Lower] | None = None
    up: Annotated[Literal["x", "y", "z", "-x", "-y", "-z"], Lower] = "z"
    water_level: Number | None = None

    @property
    def up_vector(self) -> Array:
        return np.eye(3)["xyz".index(self.up[-1])] * (-1 if self.up.startswith("-") else 1)


def read_settings(folder: Path) -> TrialSettings:
    path = folder / "trial.toml"
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the trial's folder, the one that holds trial.toml.")
    if not path.exists():
        raise InputError(f"{path} is missing. Create it, with lines such as fps = 50 and image_size = [1920, 1080].")
    return validated(TrialSettings, read_toml(path), path)
