import json
import subprocess
import sys

import bvhio
import c3d
import numpy as np
import pytest
import trimesh

import recon


def y_up(points):
    return points[..., [0, 2, 1]] * [1, 1, -1]


def read_in_opensim(path):
    """In its own process: OpenSim ships another build of the C3D library that we use."""
    script = """
import json, sys, opensim
opensim.Logger.removeFileSink()
path = sys.argv[1]
table = opensim.TimeSeriesTableVec3(path).flatten() if path.endswith("trc") else opensim.TimeSeriesTable(path)
columns = dict(zip(table.getColumnLabels(), table.getMatrix().to_numpy().T.tolist()))
print(json.dumps({"time": list(table.getIndependentColumn()), **columns}))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, path], cwd=path.parent, text=True)
    return {name: np.array(values) for name, values in json.loads(printed.splitlines()[-1]).items()}


def test_trc_loads_in_opensim_with_its_gap(gappy_result, tmp_path):
    result, table = recon.load_result(gappy_result), read_in_opensim(recon.export_result(gappy_result, "trc", tmp_path))
    np.testing.assert_allclose(table.pop("time"), result.frames / 29.97, atol=1e-6)
    assert list(table)[::3] == [f"{name}_1" for name in result.names]
    np.testing.assert_allclose(np.column_stack(list(table.values())).reshape(-1, 19, 3), y_up(result.joints), atol=1e-6)
    assert np.isnan(result.joints[12:24]).all()


def test_mot_loads_in_opensim(kick_result, tmp_path):
    result, table = recon.load_result(kick_result), read_in_opensim(recon.export_result(kick_result, "mot", tmp_path))
    np.testing.assert_allclose(table["knee_angle_l"], result.kinematics.angle("left_knee_flexion"), atol=1e-5)
    assert table["pelvis_tilt"].mean() == pytest.approx(-90, abs=15)
    np.testing.assert_allclose(
        table["pelvis_ty"], (result.joint("left_hip") + result.joint("right_hip"))[:, 2] / 2, atol=1e-5
    )


@pytest.mark.filterwarnings("ignore:No analog data")
def test_c3d_loads_in_another_reader_with_its_gap(gappy_result, tmp_path):
    result = recon.load_result(gappy_result)
    with recon.export_result(gappy_result, "c3d", tmp_path / "points").open("rb") as file:
        reader = c3d.Reader(file)
        numbers, points, _ = map(np.array, zip(*reader.read_frames(), strict=True))
    assert [label.strip() for label in reader.point_labels] == list(result.names)
    assert reader.point_rate == pytest.approx(29.97)
    assert numbers.tolist() == (result.frames + 1).tolist()
    np.testing.assert_allclose(np.where(points[..., 3:4] < 0, np.nan, points[..., :3]), 1000 * result.joints, atol=0.01)


def test_bvh_gives_the_same_joints_in_another_reader(kick_result, tmp_path):
    result, root = (
        recon.load_result(kick_result),
        bvhio.readAsHierarchy(str(recon.export_result(kick_result, "bvh", tmp_path))),
    )
    for frame in (0, 17, 39):
        root.loadPose(frame)
        places = {joint.Name: np.array(joint.PositionWorld) / 100 for joint, _, _ in root.layout()}
        for name in result.names[:12]:
            np.testing.assert_allclose(places[name], y_up(result.joint(name)[frame]), atol=1e-4)


@pytest.mark.parametrize("format", ["bvh", "mot"])
def test_a_format_without_gaps_asks_for_a_stretch(command, format, gappy_result, tmp_path):
    ok, said = command("export", gappy_result, "--format", format, "-o", tmp_path)
    assert not ok and "--frames 27:40" in said and not list(tmp_path.iterdir())
    assert command("export", gappy_result, "--format", format, "-o", tmp_path, "--frames", "27:40")[0]


def test_glb_holds_the_closed_body(kick_result, tmp_path):
    """Its animation is played by three.js in the report's tests."""
    mesh = trimesh.load(recon.export_result(kick_result, "glb", tmp_path), force="mesh", process=False)
    assert mesh.is_volume and 0.04 < mesh.volume < 0.12


def test_pytorch3d_cameras_project_as_ours_do(kick_result, tmp_path):
    """By PyTorch3D's documented conventions."""
    result, saved = recon.load_result(kick_result), np.load(recon.export_result(kick_result, "pytorch3d", tmp_path))
    local, camera = saved["verts"][20] @ saved["R"][1] + saved["T"][1], result.cameras[1]
    screen = saved["principal_point"][1] - saved["focal_length"][1] * local[:, :2] / local[:, 2:]
    ours = np.column_stack([result.motion.vertices([20])[0], np.ones(len(local))]) @ camera.projection_matrix.T
    np.testing.assert_allclose(screen - 0.5, ours[:, :2] / ours[:, 2:], atol=0.01)
