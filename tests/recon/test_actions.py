from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.spatial.transform import Rotation

import recon
from recon.actions.measures import Person
from recon.actions.rules import Rule, shipped_rules
from recon.actions.scoring import agreement, coded_frames
from recon.formats.boris import Event, read_events
from recon.formats.points import axes, write_points
from recon.simulation.gestures import ACTIONS


def with_elbow(degrees, fps):
    """A figure whose left elbow is at these angles, and whose right one stays bent."""
    bend, count = np.radians(degrees), len(degrees)
    joints = {"left_hip": [0.1, 0, 0], "right_hip": [-0.1, 0, 0], "right_wrist": [-0.2, 0.2, 0.3]}
    joints |= {
        f"{side}_{part}": [x, y, 0]
        for side, x in (("left", 0.2), ("right", -0.2))
        for part, y in (("shoulder", 0.5), ("elbow", 0.2))
    }
    joints = {name: np.tile(place, (count, 1)).astype(float) for name, place in joints.items()}
    joints["left_wrist"] = joints["left_elbow"] + 0.3 * np.column_stack([0 * bend, np.cos(bend), np.sin(bend)])
    return Person(np.arange(count), fps, joints)


@pytest.mark.parametrize("fps", [10, 25, 59.94, 200])
def test_durations_are_in_seconds_at_any_rate(fps):
    time = np.arange(0, 8, 1 / fps)
    straight = ((time >= 1) & (time < 1.2)) | ((time >= 4) & (time < 6))
    person = with_elbow(np.where(straight, 170, 80), fps)
    for rule in (Rule(above={"elbow_deg": 140}, seconds=0.4, share=0.9), shipped_rules("published")["hand extension"]):
        found = time[rule.holds(person)]
        assert (found[0], found[-1], len(found) / fps) == pytest.approx((4, 6, 2), abs=0.11)
    assert not Rule(above={"right_elbow_deg": 140}).holds(person).any()


def test_nine_of_ten_frames_bridge_one_miss_and_not_two():
    rule, angles = Rule(above={"elbow_deg": 140}, seconds=0.4, share=0.9), np.full(30, 80)
    angles[10:20], angles[14] = 170, 80
    assert np.flatnonzero(rule.holds(with_elbow(angles, 25))).tolist() == list(range(10, 20))
    angles[16] = 80
    assert not rule.holds(with_elbow(angles, 25)).any()


def test_cleaning_removes_position_orientation_and_size():
    person = with_elbow(np.linspace(60, 170, 50), 25)
    turn = Rotation.random(rng=np.random.default_rng(0))
    moved = replace(person, joints={name: 5 + 3 * turn.apply(track) for name, track in person.joints.items()})
    np.testing.assert_allclose(moved.clean.pair("elbow"), person.clean.pair("elbow"), atol=1e-9)
    np.testing.assert_allclose(moved.clean.pair("wrist"), person.clean.pair("wrist"), atol=0.03)


def test_our_rules_find_the_scripted_actions_in_the_true_bodies_and_the_published_do_not(pair_result):
    truth = recon.simulate_pair(recon.Scenario(motion="pair", seed=8, cameras=2, fps=15))
    template, people = recon.load_group(pair_result).people[1], {}
    for subject, each in zip(("adult", "child"), truth.people, strict=True):
        frames = np.arange(len(each.joints))
        people[subject] = Person.of(
            replace(template, frames=frames, fps=15, joints=each.joints, known=frames >= 0, motion=each.motion)
        )
    for action in ACTIONS:
        coded = [(person, coded_frames(truth.events, name, action, person)) for name, person in people.items()]
        ours, theirs = (agreement(shipped_rules(rules)[action], coded)["f1"] for rules in ("default", "published"))
        assert ours > 0.85 and ours > theirs


def test_rules_of_ones_own_are_data_and_their_names_stay_text(command, kick_result, tmp_path):
    (rules := tmp_path / "rules.toml").write_text('["=1+1 $x$"]\nabove = { knee_flexion = 35 }\nseconds = 0.05\n')
    assert command("actions", kick_result, "-o", tmp_path / "out", "--rules", rules)[0]
    kicks = [event for event in read_events(tmp_path / "out/events.csv") if event.behaviour == "=1+1 $x$"]
    assert len(kicks) >= 2 and "'=1+1" in (tmp_path / "out/events.csv").read_text()
    sheet = openpyxl.load_workbook(tmp_path / "out/boris.xlsx").active
    assert [cell.value for cell in sheet[1]][:5] == ["time", "subject", "code", "modifier", "comment"]
    assert {cell.data_type for cell in sheet["C"]} == {"s"}
    assert read_events(tmp_path / "out/boris.xlsx") == read_events(tmp_path / "out/events.csv")
    for text, message in (
        ("[a]\nabove = { \"__import__('os')\" = 1 }", "there is no measure"),
        ('[a]\nabove = { elbow_deg = "1+1" }', "valid number"),
        ("[a]\nabvoe = { elbow_deg = 1 }", "Did you mean 'above'"),
        ("[a]\nseconds = 1", "no condition"),
    ):
        rules.write_text(text)
        ok, said = command("actions", kick_result, "-o", tmp_path / "out", "--rules", rules)
        assert not ok and message in said and "rules.toml" in said


def test_a_table_of_joints_is_scored_against_a_coder(command, tmp_path):
    time = np.arange(0, 10, 0.04)
    person = with_elbow(np.where((time >= 2) & (time < 6), 170, 80), 25)
    write_points(
        tmp_path / "joints.csv",
        person.frames,
        list(person.joints),
        axes(np.stack(list(person.joints.values()), 1)),
        fps=25,
    )
    (tmp_path / "coded.csv").write_text(
        "Title\n\nTime;Subject;Behavior;Status\n3,0;Anna;Reach;START\n8,0;Anna;Reach;STOP\n"
    )
    arguments = [
        "actions",
        tmp_path / "joints.csv",
        "-o",
        tmp_path / "out",
        "--published",
        "--boris",
        tmp_path / "coded.csv",
    ]
    ok, said = command(*arguments)
    assert not ok and "codes Reach" in said and "--map" in said
    ok, said = command(*arguments, "--map", "reach=hand extension")
    assert ok and "looking up needs the point nose" in said
    scores = pd.read_csv(tmp_path / "out/scores.csv").iloc[0]
    assert list(scores[["precision", "recall", "f1", "accuracy"]]) == pytest.approx(
        [3 / 4, 3 / 5, 2 / 3, 0.7], abs=0.01
    )
    sweep = pd.read_csv(tmp_path / "out/sweep.csv")
    assert sweep.recall.is_monotonic_decreasing and sweep[sweep.in_use == 1].f1.item() == scores.f1


def test_boris_exports(shared, tmp_path):
    tabular = read_events(source := shared / "data/formats/boris/test_export_events_tabular.csv")
    assert tabular[0] == Event("subject1", "s", 3.3, 7.75) and tabular[3] == Event("subject2", "s", 38.425, 46.1)
    aggregated = read_events(shared / "data/formats/boris/test_export_aggregated_events_test_full_1.tsv")
    assert aggregated[0] == Event("", "s", 1.8, 8.125) and aggregated[3] == Event("", "p", 32.825, 32.825)
    (tmp_path / "cut.csv").write_text("".join(source.read_text().splitlines(keepends=True)[:22]))
    with pytest.raises(recon.InputError, match="line 22: this START has no STOP"):
        read_events(tmp_path / "cut.csv")
