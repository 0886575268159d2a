"""The result's spreadsheets."""

from pathlib import Path

import numpy as np

from recon.formats.points import axes, write_points
from recon.formats.tables import write_table
from recon.kinematics.signals import derivative
from recon.results.result import Result


def write_tables(result: Result, folder: Path) -> None:
    kinematics, clock = result.kinematics, {"frame": result.frames, "time": result.time}

    def per_angle(values: np.ndarray, suffix: str = "") -> dict[str, np.ndarray]:
        return {name + suffix: column for name, column in zip(kinematics.angle_names, values.T.round(3), strict=True)}

    joints = axes(result.joints) | {"sigma": result.sigma}
    write_points(folder / "joints.csv", result.frames, result.names, joints, fps=result.fps)
    doubts = per_angle(kinematics.angle_sigma_deg, "_sigma") | per_angle(
        kinematics.angle_from_prior.astype(int), "_from_prior"
    )
    write_table(folder / "angles.csv", clock | per_angle(kinematics.angles_deg) | doubts)
    write_table(folder / "angular_velocities.csv", clock | per_angle(derivative(kinematics.angles_deg, result.fps)))

    uniform = {f"uniform_{axis}": column for axis, column in axes(kinematics.centre_of_volume).items()}
    write_table(folder / "centre_of_mass.csv", clock | axes(kinematics.centre_of_mass) | uniform)
    write_table(folder / "frontal_area.csv", clock | {"area_m2": kinematics.frontal_area_m2})
    velocity = derivative(np.hstack([result.joints, kinematics.centre_of_mass[:, None]]), result.fps)
    columns = {f"v{axis}": column for axis, column in axes(velocity).items()} | {
        "speed": np.linalg.norm(velocity, axis=-1)
    }
    columns["speed_sigma"] = np.roll(kinematics.speed_sigma_m_s, -1, axis=1)
    write_points(folder / "velocities.csv", result.frames, (*result.names, "centre_of_mass"), columns, fps=result.fps)
    write_table(folder / "segments.csv", result.metrics["segments"])
    if curves := dict(result.metrics.get("curves", {})):
        percent = {"percent": curves.pop("percent")}
        statistics = {f"{name}_{kind}": values for name, curve in curves.items() for kind, values in curve.items()}
        write_table(folder / "cycle_curves.csv", percent | statistics)
