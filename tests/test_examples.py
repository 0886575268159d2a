import re
import runpy
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("examples/*.py")), ids=lambda path: path.stem)
def test_each_example_runs_and_comes_close(path, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [str(path), str(tmp_path)])
    runpy.run_path(str(path), run_name="__main__")
    assert float(re.search(r"([\d.]+) mm from", capsys.readouterr().out)[1]) < 10
