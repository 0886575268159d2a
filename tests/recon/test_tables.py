import numpy as np
import pytest

from recon import InputError, read_cameras
from recon.formats.cameras import write_cameras
from recon.formats.control_frame import read_clicks, read_control_frame
from recon.formats.points import axes, joint_name, read_keypoints, write_points

CLEAN = "frame,joint,x,y\n0,left_knee,1.5,20.25\n0,neck,300,4\n1,left_knee,,\n1,neck,5.125,6\n"
FORMS = {
    "semicolons and decimal commas": lambda t: t.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda t: (
        t.replace("1.5", '"1,5"').replace("20.25", '"20,25"').replace("5.125", '"5,125"')
    ),
    "tabs": lambda t: t.replace(",", "\t"),
    "spaces after commas": lambda t: t.replace(",", ", "),
    "BOM and CRLF": lambda t: "\ufeff" + t.replace("\n", "\r\n"),
    "title and blank rows": lambda t: "Trial 3, lane 4\n\n" + t.replace("\n1,", "\n\n,,,\n1,"),
    "capitals": str.upper,
    "spaced names": lambda t: t.replace("left_knee", " Left Knee "),
    "units": lambda t: t.replace("x,y", "X (px),Y [px]"),
    "a row of units": lambda t: t.replace("x,y\n", "x,y\n-,,px,px\n"),
    "column order": lambda t: "\n".join(",".join(line.split(",")[::-1]) for line in t.split()),
    "trailing separators": lambda t: t.replace("\n", ",\n"),
    "comment": lambda t: t + "# checked\n",
    **{f"missing as {mark}": lambda t, m=mark: t.replace(",,", f",{m},{m}") for mark in ("0", "-1", "NaN", "NA")},
}


def keypoints(tmp_path, text):
    (tmp_path / "cam.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_keypoints([tmp_path / "cam.csv"], joint_name)


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_gives_the_clean_values(form, tmp_path):
    found = keypoints(tmp_path, FORMS[form](CLEAN))
    assert (found.names, found.frames.tolist()) == (("left_knee", "neck"), [0, 1])
    np.testing.assert_array_equal(found.pixels[:, 0], [[[1.5, 20.25], [300, 4]], [[np.nan] * 2, [5.125, 6]]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        (CLEAN.replace("joint", "thing"), "no header"),
        (CLEAN.replace("300", "3OO"), "line 3: x is '3OO'"),
        (CLEAN.replace("300", '"1,300"'), "line 3: the comma"),
        (CLEAN.replace("1.5", "1,5"), "line 2: more cells"),
        (CLEAN.replace(".", ","), "line 2: more cells"),
        (CLEAN.replace("300", "inf"), "infinite"),
        (CLEAN + "0,NECK,1,2\n", "line 6: neck appears twice"),
        (CLEAN + "0.5,hip,1,2\n", "whole number"),
        (CLEAN + "2,,1,2\n", "joint is empty"),
        (CLEAN + '2,"hip,1,2\n', "quotation mark"),
        (CLEAN.replace("x,y", "x (cm),y (cm)"), "pixels"),
        (CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_file_and_cause(text, message, tmp_path):
    with pytest.raises(InputError, match=rf"cam\.csv.*{message}"):
        keypoints(tmp_path, text)


@pytest.mark.parametrize("seed", range(5))
def test_points_survive_a_round_trip_and_names_stay_text(seed, tmp_path):
    rng = np.random.default_rng(seed)
    names, frames = ("=SUM(A1)", "NA", "007", 'a,"b"', "épaule"), np.sort(rng.choice(1000, 6, replace=False))
    pixels = np.where(rng.random((6, 5, 1)) < 0.2, np.nan, rng.uniform(1, 2000, (6, 5, 2)))
    write_points(tmp_path / "a.csv", frames, names, axes(pixels))
    found = read_keypoints([tmp_path / "a.csv"])
    assert (found.names, found.frames.tolist()) == (names, frames.tolist())
    np.testing.assert_allclose(found.pixels[:, 0], pixels, atol=1e-6)
    assert ",=" not in (tmp_path / "a.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["1,171.25", "1.171,25", "1\u00a0171,25", "1'171.25"])
def test_thousands_marks_beside_a_decimal_mark(text, tmp_path):
    assert keypoints(tmp_path, f"frame;joint;x;y\n0;neck;{text};2\n").pixels.ravel().tolist() == [1171.25, 2]


def test_control_points_take_their_unit_from_the_header_or_the_settings(tmp_path):
    path = tmp_path / "frame.csv"
    path.write_text("Point;X (mm);Y (mm);Z (mm)\nA;1500,5;0;-20\n")
    np.testing.assert_allclose(read_control_frame(path)[1], [[1.5005, 0, -0.02]])
    with pytest.raises(InputError, match="cm and in mm"):
        read_control_frame(path, "cm")
    path.write_text("point,x,y,z\nA,150,0,-2\n")
    np.testing.assert_allclose(read_control_frame(path, "cm")[1], [[1.5, 0, -0.02]])


def test_clicks_are_matched_by_name(tmp_path):
    (tmp_path / "cam.csv").write_text("point,x,y\nc,5,6\nA,1,2\n")
    np.testing.assert_array_equal(read_clicks(tmp_path / "cam.csv", "ABC"), [[1, 2], [np.nan] * 2, [5, 6]])
    with pytest.raises(InputError, match="no point 'c'"):
        read_clicks(tmp_path / "cam.csv", "AB")


def test_cameras_survive_a_round_trip(pool_cameras, tmp_path):
    write_cameras(tmp_path / "cameras.toml", pool_cameras)
    point = np.array([2.2, 0.3, -0.7])
    for written, read in zip(pool_cameras, read_cameras(tmp_path / "cameras.toml", units="mm"), strict=True):
        assert (read.name, read.size) == (written.name, written.size)
        np.testing.assert_allclose(read.project(point), written.project(point), atol=1e-8)
