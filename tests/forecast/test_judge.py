import re
import shlex
import subprocess
import sys


def test_accuracy_on_six_series(shared, tmp_path):
    command = f"{shlex.quote(sys.executable)} -m ontolink forecast {{releases}} --mode {{mode}}"
    judge = [sys.executable, shared / "judge/forecast.py", "--run", f"{command} --all --format tsv"]
    done = subprocess.run(judge, cwd=tmp_path, capture_output=True, text=True, check=True)
    figures = [float(figure) for figure in re.findall(r"0\.\d+", done.stdout.splitlines()[-1])]
    targets = 0.452, 0.496, 0.218, 0.166  # F and average precision: indirect, then direct.
    assert all(figure >= target for figure, target in zip(figures, targets, strict=True)), figures
