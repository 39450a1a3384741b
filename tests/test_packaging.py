"""The wheel holds all that a first run needs, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys


def test_an_installed_wheel_generates_with_no_download_and_no_indexing(repository, without_pandas, tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-compile", "--target", site, repository], check=True)
    shutil.copy(repository / "examples/warehouses/north.lp", tmp_path)
    path = os.pathsep.join([str(site), without_pandas])
    environment = os.environ | {"PYTHONPATH": path, "MILPKIT_CACHE": str(tmp_path / "cache")}

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert python("-c", "import milpkit_plugins; print(milpkit_plugins.__file__)").startswith(str(site))
    # Only this library needs the weights and the index, and the default ones may answer without it.
    generate = ["generate", "north.lp", "--library", "builtin", "--no-probe", "-n", "2", "-o", "out"]
    python("-m", "milpkit", *generate)
    assert json.loads((tmp_path / "out/run.json").read_text())["verdict"] == "close"
    assert len(list((tmp_path / "out/instances").iterdir())) == 2
    python("out/formulation.py", "-n", "1", "-o", "again")
    assert len(list((tmp_path / "again/instances").iterdir())) == 1
    assert not list((tmp_path / "cache").glob("index*"))
