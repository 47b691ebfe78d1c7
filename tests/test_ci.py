import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("ci", "outcome"), [("true", "1 error"), ("", "1 skipped")])
def test_missing_data_fails_in_ci_only(tmp_path, ci, outcome):
    test = "tests/forecast/test_gaf.py::test_real_files"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"CI": ci, "ONTOLINK_TEST_DATA": str(tmp_path / "absent")},
        capture_output=True,
        text=True,
    )
    assert outcome in done.stdout and bool(done.returncode) == bool(ci)
