from recon.errors import InputError
from recon.kinematics.signals import longest_run, runs
from recon.results.result import Result


def unbroken(result: Result, format: str) -> slice:
    """The frames with a result, for a format that cannot mark a gap."""
    stretches = runs(result.known)
    if len(stretches) > 1:
        longest = result.frames[longest_run(result.known)]
        raise InputError(
            f"The result has gaps, which {format} cannot mark. "
            f"Export a stretch without one, such as --frames {longest[0]}:{longest[-1] + 1}."
        )
    return stretches[0]
