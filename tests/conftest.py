import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

pytest_plugins = ["tests.server_fixtures", "tests.world"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A developer's own workspace and servers must never take a test's data.
for name in list(os.environ):
    if name.startswith(("ONTOLINK_NEO4J", "ONTOLINK_ELASTICSEARCH", "ONTOLINK_WORKSPACE")):
        del os.environ[name]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI, missing data or tools are a failure. `skipif` is for a test that cannot apply."""
    report = yield
    if os.environ.get("CI") and report.skipped and not item.get_closest_marker("skipif"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and independent scorers, which is not part of the repository."""
    folder = Path(os.environ.get("ONTOLINK_TEST_DATA") or Path(__file__).parents[2] / "shared")
    if not folder.is_dir():
        pytest.skip(f"the real test data is not at {folder}; set ONTOLINK_TEST_DATA")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Run the command in a scratch folder, and check its exit status and that it did not crash."""

    def run(*words, fails=False, env=None, input=None):
        done = subprocess.run(
            [sys.executable, "-m", "ontolink", *map(str, words)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            input=input,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        # The tests watch what pages ask for; even if one asks, no other name resolves.
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[rules])
