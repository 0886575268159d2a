"""`recon actions`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from recon.actions.measures import Person, UnmeasurableError
from recon.actions.pictures import sweep_plot, timeline
from recon.actions.rules import Rule, read_rules, shipped_rules, unknown_measure
from recon.actions.scoring import agreement, coded_frames, events_of, in_our_names, sweep
from recon.actions.sources import read_people
from recon.errors import InputError
from recon.formats.atomic import refuse_to_overwrite, series_folder
from recon.formats.boris import Event, read_events, write_events, write_for_import
from recon.formats.tables import write_table

_FILES = ("events.csv", "boris.xlsx", "timeline.png", "scores.csv", "sweep.csv", "sweep.png")


@dataclass(frozen=True)
class Actions:
    events: list[Event]
    scores: pd.DataFrame | None  # a row for each action and set of rules
    notes: list[str]


def find_actions(
    source: str | Path,
    out: str | Path | None = None,
    *,
    rules: str | Path | None = None,
    published: bool = False,
    boris: str | Path | None = None,
    rename: Mapping[str, str] | None = None,
    observation: str | None = None,
    fps: float | None = None,
) -> Actions:
    """Apply our rules, or the `published` ones, and any in the file `rules`, to a result or a table of 3D joints.

    With a `boris` export, they are scored against it. `rename` gives our names for its subjects and behaviours.
    """
    source, rules, boris = Path(source), Path(rules) if rules else None, Path(boris) if boris else None
    refuse_to_overwrite(
        [Path(out) / name for name in _FILES] if out else [], filter(Path.is_file, filter(None, [source, rules, boris]))
    )
    own, exported = read_rules(rules) if rules else {}, read_events(boris, observation) if boris else []
    people, notes, theirs = read_people(source, fps), list[str](), shipped_rules("published")
    chosen = _applicable(
        (theirs if published else shipped_rules("default")) | own,
        {} if published else theirs,
        own,
        people,
        rules,
        notes,
    )
    if not chosen:
        raise InputError(
            f"{source}: no rule can be applied. {' '.join(notes)} Give hips, shoulders, elbows and wrists."
        )
    events = [
        event for subject, person in people.items() for action, rule in chosen.items()
        for event in events_of(subject, action, person, rule.holds(person))
    ]  # fmt: skip
    events.sort(key=lambda event: event.start_s)
    coded = in_our_names(exported, list(people), list(chosen), rename or {}, boris) if boris else []
    beside = {} if published else _applicable(theirs, {}, {}, people, None, [])
    scores, sweeps = _scores(
        people, {"published" if published else "default": chosen, "published ": beside}, coded, own
    )
    if out is not None:
        with series_folder(Path(out), "|".join(_FILES), "actions") as staging:
            write_events(staging / "events.csv", events)
            write_for_import(staging / "boris.xlsx", events)
            ends = [
                frame / person.fps for person in people.values() for frame in (person.frames[0], person.frames[-1] + 1)
            ]
            rows = [(subject, action) for subject in people for action in chosen][:150]
            timeline(rows, events, coded, (min(ends), max(ends))).savefig(staging / "timeline.png", dpi=100)
            if coded:
                write_table(staging / "scores.csv", dict(scores.items()), decimals=4)
                write_table(staging / "sweep.csv", dict(sweeps.items()), decimals=4)
                sweep_plot(sweeps).savefig(staging / "sweep.png", dpi=100)
    return Actions(events, scores if coded else None, notes)


def _applicable(
    rules: Mapping[str, Rule], instead: Mapping[str, Rule], own: Mapping[str, Rule], people: Mapping[str, Person],
    path: Path | None, notes: list[str],
) -> dict[str, Rule]:  # fmt: skip
    """A shipped rule that the source cannot serve gives way to the one of its name in `instead`, or is left out."""

    def lack(action: str, rule: Rule) -> str | None:
        try:
            for person in people.values():
                rule.holds(person)
        except UnmeasurableError as error:
            return str(error)
        except KeyError as error:
            raise unknown_measure(path, action, error.args[0]) from None
        return None

    found = {}
    for action, rule in rules.items():
        if not (lacking := lack(action, rule)):
            found[action] = rule
        elif action in own:
            raise InputError(
                f"{path}, rule {action!r}, needs {lacking}. Check its measures, or give a result's folder."
            )
        elif action in instead and not lack(action, instead[action]):
            found[action] = instead[action]
            notes.append(f"Our rule for {action} needs {lacking}, so the published one was used.")
        else:
            notes.append(f"The rule for {action} needs {lack(action, instead.get(action, rule))}, and was left out.")
    return found


def _scores(
    people: Mapping[str, Person], sets: Mapping[str, Mapping[str, Rule]], coded: list[Event], own: Mapping[str, Rule]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Of the actions and the people that were coded at all. Only the first set of rules is swept."""
    scores, sweeps, subjects = [], [], {event.subject for event in coded}
    for action in (name for name in next(iter(sets.values())) if any(event.behaviour == name for event in coded)):
        frames = [
            (person, coded_frames(coded, name, action, person)) for name, person in people.items() if name in subjects
        ]
        for index, (label, rules) in enumerate(sets.items()):
            if action in rules:
                label = "yours" if action in own and not index else label.strip()
                scores.append({"action": action, "rules": label, **agreement(rules[action], frames)})
                sweeps += [] if index else [{"action": action, **row} for row in sweep(rules[action], frames)]
    return pd.DataFrame(scores), pd.DataFrame(sweeps)
