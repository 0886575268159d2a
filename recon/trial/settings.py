"""`trial.toml`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from recon.errors import InputError
from recon.formats.axes import Axis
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
    up: Annotated[Axis, Lower] = "z"
    water_level: Number | None = None
    height: Annotated[Number, Field(ge=0.4, le=2.6)] | None = Field(None, description="metres")
    mass: Annotated[Number, Field(ge=2, le=300)] | None = Field(None, description="kilograms")


def read_settings(folder: Path) -> TrialSettings:
    path = folder / "trial.toml"
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the trial's folder, the one that holds trial.toml.")
    if not path.exists():
        raise InputError(f"{path} is missing. Create it, with lines such as fps = 50 and image_size = [1920, 1080].")
    return validated(TrialSettings, read_toml(path), path)
