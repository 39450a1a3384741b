import json
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from toy_library import cover, knapsacks

import milpkit
from milpkit import Instance, Plugin, hookimpl
from milpkit.extension.registry import installed
from milpkit_plugins.commands.report import behaviour
from milpkit_plugins.structure.names.parsing import families
from milpkit_plugins.structure.selection import shuffled, unnamed

HOSTILE = "<img src=x onerror=alert(1)> {{ 7 * 7 }} \"&'.mps"


def group(formulation, seeds, **parameters):
    return [formulation.build(parameters, seed) for seed in seeds]


TARGETS = group(cover, [0, 1, 2])


def report(targets, generated, **keywords):
    return milpkit.report(targets, generated, **{"probe": False, "scores": False} | keywords)


def having(result, figures):
    return [check["name"] for check in figures["checks"] if check["result"] == result]


def nudged(instance):
    return replace(instance, cost=instance.cost + np.eye(len(instance.cost))[0])


def reordered(instance):
    return shuffled(unnamed(instance), np.random.default_rng(0))


@pytest.mark.parametrize(
    ("generated", "outcome", "failure"),
    [
        (group(cover, [3, 4]), "unproven", None),
        (group(cover, [3, 4], rows=100), "partly", "size"),
        ([replace(i, cost=10 * i.cost) for i in group(cover, [3, 4])], "partly", "varying numbers"),
        (group(cover, [0, 4]), "unlike", "novelty"),
        (group(cover, [4, 4]), "unlike", "novelty"),
        ([nudged(i) for i in TARGETS], "unlike", "novelty"),
        ([reordered(nudged(i)) for i in TARGETS], "unlike", "novelty"),
        ([replace(i, cost=i.cost * 1.02) for i in TARGETS], "unlike", "novelty"),
        ([replace(i, sense="max") for i in group(cover, [3, 4])], "unlike", "structure"),
        (group(knapsacks, [3, 4]), "unlike", "structure"),
    ],
)
def test_the_verdict_follows_the_evidence(generated, outcome, failure):
    figures = report(TARGETS, generated)
    assert figures["outcome"] == outcome
    assert failure in having("fail", figures) if failure else not having("fail", figures)


def test_one_target_is_enough_to_tell_a_copy():
    assert "novelty" in having("fail", report(TARGETS[0], nudged(TARGETS[0])))
    assert "novelty" in having("pass", report(TARGETS[0], TARGETS[1]))


def test_a_check_that_was_not_run_is_no_pass():
    figures = report(TARGETS, group(cover, [3, 4]))
    assert having("not run", figures)[:4] == ["feasibility", "LP gap", "presolve", "effort"]
    assert [check["passed"] for check in figures["checks"][:4]] == [None] * 4
    assert "No result for feasibility" in figures["verdict"]


def solved(gap=0.04, work=1000, presolved=0.9, status="optimal", least=None):
    return {
        **{"status": status, "feasible": True, "seconds": 1.0, "nodes": 1, "work": work},
        **{"root_gap": gap, "least_root_gap": gap if least is None else least, "presolved": presolved},
    }


@pytest.fixture
def behaving(monkeypatch):
    def install(made):
        results = [solved(0.03, 800), solved(0.04), solved(0.05, 1500), made, made]
        monkeypatch.setattr(behaviour, "probe", lambda *_: results)

    return install


@pytest.mark.parametrize(
    ("made", "outcome", "failed", "undecided"),
    [
        (solved(), "alike", [], []),
        (solved(gap=0.12), "partly", ["LP gap"], []),
        (solved(presolved=0.3), "partly", ["presolve"], []),
        (solved(work=10), "partly", ["effort"], []),
        (solved(0.3, least=0.01, status="time-limit"), "unproven", [], ["LP gap", "effort"]),
        (solved(0.3, 9000, least=0.2, status="time-limit"), "partly", ["LP gap", "effort"], []),
    ],
)
def test_the_verdict_rests_on_behaviour(behaving, made, outcome, failed, undecided):
    behaving(made)
    figures = report(TARGETS, group(cover, [3, 4]), probe=True)
    assert (figures["outcome"], having("fail", figures), having("undecided", figures)) == (
        outcome,
        failed,
        undecided,
    )


def test_an_intended_scale_passes(behaving, tmp_path):
    run = milpkit.generate(TARGETS, formulation=cover, scale=4, count=2, out=tmp_path)
    behaving(solved(work=90_000))
    figures = report(TARGETS, run.folder, probe=True)
    assert figures["outcome"] == "alike" and "effort" in having("not run", figures)
    instances = list(map(milpkit.read, run.files))
    assert "size" in having("fail", report(TARGETS, instances))
    assert "size" in having("pass", report(TARGETS, instances, scale=4))
    assert "size" in having("fail", report(TARGETS, group(cover, [3, 4]), scale=4))


def test_solving_gives_the_root_gap_and_catches_infeasibility():
    def at_least(amount):
        return Instance([[2, 2]], [amount], [float("inf")], [0, 0], [1, 1], [True, True], [1, 1])

    figures = report(at_least(3), at_least(5), solve=True)
    assert figures["files"]["targets"][0]["solve"]["root_gap"] == pytest.approx(0.25)
    assert "feasibility" in having("fail", figures)


def day(seed, demand_change=0.2, cost_change=0.0):
    """One model of a series: the demands vary, and the costs do not."""
    rng, level = np.random.default_rng(seed), np.arange(20.0, 50)
    demand, cost = (level * (1 + change * rng.uniform(-1, 1, 30)) for change in (demand_change, cost_change))
    model = milpkit.Model()
    make = model.continuous(30, name="make")
    model.add(make >= demand, name="demand")
    model.add(make.sum() <= 5000, name="capacity")
    model.minimize(cost @ make)
    return model.build()


@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        ({}, []),
        ({"cost_change": 0.1}, ["fixed numbers", "facts"]),
        ({"demand_change": 3}, ["varying numbers", "facts"]),
    ],
)
def test_a_series_is_compared_place_by_place(changes, failed):
    figures = report([day(seed) for seed in range(4)], [day(seed, **changes) for seed in (5, 6)])
    assert having("fail", figures) == failed
    assert [table["name"] for table in figures["variation"]["tables"]] == ["right-hand sides of demand"]


@pytest.mark.parametrize(
    ("last", "failed"),
    [
        (day(30), []),
        (day(30, cost_change=0.1), ["facts"]),
        (day(0), ["novelty"]),
        (day(5), ["novelty"]),
    ],
    ids=["sound", "other fixed costs", "a target", "a repeat"],
)
def test_every_file_is_checked(last, failed):
    figures = report([day(seed) for seed in range(4)], [*(day(seed) for seed in range(5, 20)), last])
    assert set(having("fail", figures)) - {"fixed numbers"} == set(failed)
    assert figures["coverage"].startswith("All 16 generated files") and "first 12" in figures["coverage"]


def test_an_anonymous_run_is_compared_table_by_table_and_sent_to_no_library_that_copies(tmp_path):
    targets = [day(seed) for seed in range(4)]
    (tmp_path / "run.json").write_text(json.dumps({"private": True}))
    rng = np.random.default_rng(0)
    for seed in (5, 6):
        milpkit.write(shuffled(unnamed(day(seed)), rng), tmp_path / "instances" / f"{seed}.mps")
    assert not having("fail", report(targets, tmp_path))
    figures = report(TARGETS, tmp_path)
    assert "structure" in having("fail", figures)
    assert not any(name in check["note"] for check in figures["checks"] for name in ("series", "derived"))


def test_a_varying_table_that_is_left_alone_fails():
    targets = [day(seed, cost_change=0.2) for seed in range(4)]
    frozen = [replace(day(seed, cost_change=0.2), row_lower=targets[0].row_lower) for seed in (5, 6)]
    tables = report(targets, frozen)["variation"]["tables"]
    assert {table["name"]: table["passed"] for table in tables} == {
        "right-hand sides of demand": False,
        "costs": True,
    }


def test_families_are_read_from_each_tools_names():
    expected = {
        "ship[3,7]": "ship",
        "c_u_rate(pils_4)_": "rate",
        "haul_('North',_2)": "haul",
        "min_up_1": "min_up",
        "min_up_2": "min_up",
        "min_down_1": "min_down",
        "min_down_2": "min_down",
        "buy_oats": "buy",
        "buy_rye": "buy",
        "supply_site0_shop1": "supply",
        "_C12": "C",
    }
    assert families(expected) == expected


def test_a_metric_that_cannot_load_costs_only_its_score(caplog):
    class Broken:
        @staticmethod
        @hookimpl
        def milpkit_metrics():
            return [Plugin("absent", "Needs a missing package", "no_such_package:Metric")]

    milpkit.register(Broken)
    try:
        figures = report(TARGETS, group(cover, [3]), scores=True, embedder="profile")
    finally:
        installed.cache_clear()
    assert set(figures["metrics"]) == {"structure", "embedding", "stat", "stat-js"}
    assert list(figures["errors"]) == ["metric absent"] and "Leaving out the metric absent" in caplog.text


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
    assert all(check["generated"] in page.text for check in figures["checks"])
    assert "polyline" in page.tags and "stat-js" not in page.text
    assert not page.tags & {"script", "img", "link"} and not page.attributes & {"src", "href", "onerror"}
