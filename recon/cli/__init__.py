"""The `recon` command."""

import sys

from recon.cli.commands import app


def main() -> None:
    try:
        app(prog_name="recon")
    except (ValueError, OSError) as error:
        from calibration.errors import ReconError

        if isinstance(error, OSError):
            where = f"{error.filename}: " if error.filename else ""
            sys.exit(f"Error: {where}{error.strerror or error}. Check the path, its permissions and the free space.")
        if isinstance(error, ReconError):
            sys.exit(f"Error: {error}")
        raise
