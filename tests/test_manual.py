"""Runs the manual: each `$` line of a console block, and each Python block, in the order of the page."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from stored_runs import run_script

from milpkit.extension.registry import installed
from milpkit_plugins.recovery import inference
from milpkit_plugins.recovery.decisions import UNDECIDED

BLOCK = re.compile(r"(?:Save this as\s+`([^`]+)`:\s+)?```(console|python)\n(.*?)```", re.DOTALL)
PAGES = {
    "README.md": "out/formulation.py",
    "docs/tutorial.md": "tuned/graphs",
    "docs/recovery.md": "busy/instances",
    "docs/commands.md": "covers/instances",
    "docs/derived.md": "larger/instances",
    "docs/modelling-tools.md": "north.lp",
    "docs/plugins.md": "repriced/data/model.mps",
    "docs/formulations.md": "staffing/instances",
}
RECOVERED = {}


@pytest.fixture(autouse=True)
def _recover_once(monkeypatch):
    """Most pages start from the same files, so each inference is shared. It gives the same every time."""

    def infer(stack, labelling, least=0.0, formulas=True, decisions=UNDECIDED):
        files = [(target.digest(), *(target.column_names or ())) for target in stack.targets]
        families = [family.pieces for family in (*labelling.variables, *labelling.rows)]
        key = repr((files, families, least, formulas, decisions))
        if key not in RECOVERED:
            RECOVERED[key] = inference.infer(stack, labelling, least, formulas, decisions)
        return RECOVERED[key]

    monkeypatch.setattr("milpkit_plugins.recovery.recovery.infer", infer)


@pytest.mark.parametrize(("page", "product"), PAGES.items())
def test_the_page_runs(page, product, repository, milpkit_command, tmp_path, monkeypatch):
    if "import pyomo" in (repository / page).read_text("utf-8"):
        pytest.importorskip("pyomo")
    shutil.copytree(repository / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(installed(), "entries", list(installed().entries))
    monkeypatch.setattr("milpkit_plugins.commands.report.PROBE_SECONDS", 0.05)
    for filename, language, text in BLOCK.findall((repository / page).read_text("utf-8")):
        if filename:
            Path(filename).parent.mkdir(exist_ok=True)
            Path(filename).write_text(text)
        elif language == "python":
            exec(text, {})
        for program, *arguments in map(shlex.split, re.findall(r"^\$ (.*)", text, re.MULTILINE)):
            if program == "python":
                run_script(*arguments)
            else:
                done = milpkit_command(*arguments)
                assert (program, done.exit_code) == ("milpkit", 0), done.stderr
    assert Path(product).exists()


def test_links_lead_somewhere(repository):
    broken = []
    for page in [*repository.glob("*.md"), *repository.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
