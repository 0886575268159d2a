"""The fitter's errors, with the file or the option that puts each right. The fitter itself knows neither."""

from fitting.errors import (
    DisagreementError,
    FitError,
    MaskNumberingError,
    OtherBodyModelError,
    OutOfStepError,
    UnitError,
    WaterSurfaceError,
)


def with_remedy(error: FitError) -> str:
    """The error's message, followed by what to change in the trial's files or in the command."""
    match error:
        case DisagreementError(agreeing=[_, *_]):
            remedy = f"To go on with the other cameras, use --cameras {','.join(error.agreeing)}."
        case UnitError():
            remedy = f'Put units = "{error.unit}" in trial.toml.'
        case OutOfStepError():
            remedy = "Find them from a flash with `recon sync`, or write them in sync.toml."
        case MaskNumberingError():
            remedy = f"Put mask_offset = {error.offset} in trial.toml, or 0 if they are right."
        case WaterSurfaceError():
            remedy = "These are water_level and up, in trial.toml."
        case OtherBodyModelError():
            remedy = "Name it with --body-model."
        case _:
            return str(error)
    return f"{error} {remedy}"
