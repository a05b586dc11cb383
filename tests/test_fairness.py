"""The fairness benchmark, on a class small enough to run with the tests."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from byhand.exercises import load_set

BENCHMARK = Path(__file__).parent.parent / "benchmarks" / "fairness" / "run.py"
CORE = [exercise.id for exercise in load_set("core").exercises]
# In percent. The last two are looser than the targets, since a small class is a noisy sample.
AT_MOST = {"honest": 0.1, "unlisted": 0.5, "fewer": 1, "known": 0, "known reused": 0.3, "zero": 0}
AT_MOST |= {"filler": 10, "slip": 1, "unforeseen": 4}


@pytest.mark.parametrize("exercise", CORE)
def test_simulated_students_are_marked_fairly(exercise):
    command = [sys.executable, BENCHMARK, exercise, "--variants", "40", "--json"]
    results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[exercise]
    assert {
        name: results[name][0] for name, limit in AT_MOST.items() if results[name][0] > limit
    } == {}
    assert results["named"][0] >= 95
