"""`recon label`."""

import logging
import socket
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from werkzeug.serving import make_server

from recon.errors import InputError
from recon.labelling.fits import Fits
from recon.labelling.server import create_app
from recon.labelling.workspace import Workspace


def label(
    trial: str | Path,
    *,
    result: str | Path | None = None,
    weights: str | Path | None = None,
    port: int = 0,
    ready: Callable[[str], object] = lambda address: None,
) -> None:
    """Serve the trial's page on loopback until interrupted. `ready` is given its address; `port` 0 is any free one.

    `result` is where the fit is shown from and made again, by default `trial`/result, with these `weights`.
    """
    folder = Path(trial)
    work = Workspace(folder)
    fits = Fits(folder, Path(result or folder / "result"), [f"--weights={weights}"] if weights else [])
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    try:
        lock = FileLock(folder / ".recon-label.lock").acquire(timeout=0)
    except Timeout as error:
        raise InputError(f"{folder} is open in another `recon label`. Use its page, or stop it.") from error
    with lock:
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from error
        with listener:
            server = make_server("127.0.0.1", port, create_app(work, fits), threaded=True, fd=listener.fileno())
            ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
            try:
                server.serve_forever()
            finally:
                fits.stop()
