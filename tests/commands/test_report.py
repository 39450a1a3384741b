import json
from html.parser import HTMLParser

import pytest
from toy_library import cover, knapsacks

import milpkit

HOSTILE = "<img src=x onerror=alert(1)> {{ 7 * 7 }} \"&'.mps"


def group(formulation, seeds, **parameters):
    return [formulation.build(parameters, seed) for seed in seeds]


def failed(figures):
    return [check["name"] for check in figures["checks"] if not check["passed"]]


@pytest.mark.parametrize(
    ("generated", "outcome", "failure"),
    [
        (group(cover, [3, 4]), "alike", None),
        (group(cover, [3, 4], rows=100), "partly", "size"),
        (group(cover, [0, 4]), "unlike", "novelty"),
        (group(knapsacks, [3, 4]), "unlike", "structure"),
    ],
)
def test_the_verdict_follows_the_evidence(generated, outcome, failure):
    figures = milpkit.report(group(cover, [0, 1, 2]), generated, embedder="profile")
    assert figures["outcome"] == outcome
    assert failure in failed(figures) if failure else not failed(figures)


def test_solving_gives_the_root_gap_and_catches_infeasibility():
    def at_least(amount):
        return milpkit.Instance([[2, 2]], [amount], [float("inf")], [0, 0], [1, 1], [True, True], [1, 1])

    figures = milpkit.report(at_least(3), at_least(5), solve=True, embedder="profile")
    assert figures["files"]["targets"][0]["solve"]["root_gap"] == pytest.approx(0.25)
    assert "feasibility" in failed(figures)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_shows_the_json_figures_and_keeps_names_as_text(milpkit_command, tmp_path):
    milpkit.write(cover.build({}, 0), tmp_path / "mine" / HOSTILE)
    run = milpkit.generate(formulation=cover, count=9, out=tmp_path / "run")
    done = milpkit_command(
        "report",
        tmp_path / "mine",
        run.folder,
        "-o",
        tmp_path / "r.html",
        "--sample",
        4,
        "--json",
        "--embedder",
        "profile",
    )
    figures, page = json.loads(done.stdout), Page((tmp_path / "r.html").read_text("utf-8"))
    assert len(figures["files"]["generated"]) == 4
    assert HOSTILE in page.text and figures["verdict"] in page.text
    assert all(f"{figures['metrics'][name]:.3f}" in page.text for name in ("embedding", "stat", "stat-js"))
    assert not page.tags & {"script", "img", "link"} and not page.attributes & {"src", "href", "onerror"}
