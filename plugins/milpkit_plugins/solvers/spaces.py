"""What `configure` may change in each solver, and what it tries first.

Defaults are made for large, hard models, so most of a portfolio leaves out work that a solve of seconds
or minutes does not repay. At a time limit, what counts most is to reach the heuristics early and to run them
often. HiGHS's portfolios were chosen on builtin formulations, on textbook models, on the benchmarks' targets
and, for a limit, on MIPLIB files; the others follow the manuals.

At a limit, no setting switches off the heuristics that find the first solution. That can narrow the gap of
the files that were seen, and leave a larger one with no solution at all.
"""

from __future__ import annotations

from functools import partial

from milpkit import SolverSpace

ON, OFF = ("true", "false"), ("false", "true")

_NO_SUB_MIPS = {f"mip_heuristic_run_{name}": "false" for name in ("rins", "rens", "root_reduced_cost")}
_QUICK_NODES = {
    "mip_allow_restart": "false",
    "mip_allow_cut_separation_at_nodes": "false",
    "mip_pscost_minreliable": "2",
}
_NO_CENTRE = {"mip_find_analytic_centre": "false"}
_SHORT_ROOT = _NO_CENTRE | {"mip_heuristic_run_root_reduced_cost": "false"}
_QUICK = _SHORT_ROOT | _QUICK_NODES | {"mip_heuristic_run_feasibility_jump": "false"}
_LEAN = _QUICK | _NO_SUB_MIPS
_FEW_CUTS, _NO_STRONG_BRANCHING = {"mip_pool_soft_limit": "1"}, {"mip_pscost_minreliable": "0"}
_FRESH_CUTS = {"mip_pool_age_limit": "1"}
_ONLY_RINS, _ONLY_RENS = {"mip_heuristic_run_rens": "false"}, {"mip_heuristic_run_rins": "false"}
_EARLY_SOLUTIONS = _NO_CENTRE | {
    "mip_detect_symmetry": "false",
    "mip_allow_restart": "false",
    "mip_heuristic_run_zi_round": "true",
    "mip_heuristic_run_shifting": "true",
}
_EARLY_TREE = _EARLY_SOLUTIONS | _SHORT_ROOT | _NO_STRONG_BRANCHING
_SOME_EFFORT, _ALL_EFFORT = {"mip_heuristic_effort": "0.3"}, {"mip_heuristic_effort": "1"}

HIGHS = SolverSpace(
    choices={
        "mip_heuristic_run_rins": ON,
        "mip_heuristic_run_rens": ON,
        "mip_heuristic_run_root_reduced_cost": ON,
        "mip_heuristic_run_feasibility_jump": ON,
        "mip_heuristic_run_zi_round": OFF,
        "mip_heuristic_run_shifting": OFF,
        "mip_heuristic_effort": ("0.05", "0", "0.3", "1"),
        "mip_find_analytic_centre": ON,
        "mip_allow_restart": ON,
        "mip_allow_cut_separation_at_nodes": ON,
        "mip_pscost_minreliable": ("8", "0", "1", "2"),
        "mip_pool_soft_limit": ("10000", "1", "20", "200"),
        "mip_pool_age_limit": ("30", "1"),
        "mip_lp_age_limit": ("10", "1", "3"),
        "mip_detect_symmetry": ON,
        "presolve": ("choose", "off"),
        "presolve_mode": ("0", "2"),
    },
    portfolio=[
        _QUICK | _FEW_CUTS | _ONLY_RINS | _NO_STRONG_BRANCHING,
        _QUICK | _FEW_CUTS | _ONLY_RINS | _FRESH_CUTS,
        _QUICK,
        _LEAN | _FEW_CUTS | _NO_STRONG_BRANCHING,
        _QUICK | _FEW_CUTS | _ONLY_RENS | _FRESH_CUTS,
        _QUICK | _FEW_CUTS | _ONLY_RENS | {"presolve": "off"},
        _LEAN | _FEW_CUTS | {"mip_allow_cut_separation_at_nodes": "true", "mip_allow_restart": "true"},
        _LEAN | {"mip_pool_soft_limit": "200", "mip_lp_age_limit": "1"},
    ],
    limit_portfolio=[
        _QUICK_NODES | _EARLY_TREE | _FEW_CUTS | _ALL_EFFORT,
        _EARLY_TREE | _SOME_EFFORT,
        _EARLY_SOLUTIONS | _FEW_CUTS | _SOME_EFFORT | {"mip_pscost_minreliable": "2"},
        _QUICK_NODES | _EARLY_TREE | _FEW_CUTS | _SOME_EFFORT | {"presolve": "off"},
    ],
    limit_choices={
        "mip_heuristic_run_rins": ("true",),
        "mip_heuristic_run_rens": ("true",),
        "mip_heuristic_run_feasibility_jump": ("true",),
        "mip_heuristic_effort": ("0.05", "0.3", "1"),
    },
    file_name="highs.opt",
    file_text=lambda parameters: "".join(f"{name} = {value}\n" for name, value in parameters.items()),
)

_EMPHASES = ("default", "fast", "off", "aggressive")
_FAST = {"emphasis/heuristics": "fast", "emphasis/separating": "fast", "presolving/maxrestarts": "0"}
_PSEUDO_COSTS = {"branching/pscost/priority": "100000"}

# Only SCIP itself can write an emphasis to a file, so the backend supplies `file_text`.
SCIP = partial(
    SolverSpace,
    choices={
        "emphasis/presolving": _EMPHASES,
        "emphasis/heuristics": _EMPHASES,
        "emphasis/separating": _EMPHASES,
        "presolving/maxrestarts": ("-1", "0"),
        "separating/maxroundsroot": ("-1", "5", "15"),
        "separating/maxrounds": ("-1", "0", "1"),
        "branching/pscost/priority": ("2000", "100000"),
        "branching/relpscost/maxreliable": ("5", "1"),
        "branching/scorefunc": ("p", "s"),
        "nodeselection/childsel": ("h", "u", "d"),
        "lp/pricing": ("l", "q", "d"),
        "conflict/enable": ON,
    },
    portfolio=[
        _FAST,
        _FAST | {"separating/maxroundsroot": "5", "branching/relpscost/maxreliable": "1"},
        _FAST | {"emphasis/separating": "off"},
        _FAST | _PSEUDO_COSTS,
        _FAST | _PSEUDO_COSTS | {"emphasis/separating": "off", "emphasis/presolving": "fast"},
        _FAST | {"emphasis/heuristics": "off", "emphasis/presolving": "fast"},
        {"emphasis/heuristics": "fast"},
        {"emphasis/separating": "fast"},
    ],
    limit_portfolio=[
        {"emphasis/separating": "fast", "presolving/maxrestarts": "0"},
        {"emphasis/heuristics": "aggressive", "separating/maxroundsroot": "5"},
        {"emphasis/presolving": "fast", "separating/maxroundsroot": "5"} | _PSEUDO_COSTS,
        {"emphasis/heuristics": "aggressive", "emphasis/separating": "off"} | _PSEUDO_COSTS,
        {"emphasis/separating": "aggressive"},
        _FAST | {"branching/relpscost/maxreliable": "1"},
    ],
    limit_choices={"emphasis/heuristics": ("default", "fast", "aggressive")},
    file_name="scip.set",
)

GUROBI = SolverSpace(
    choices={
        "MIPFocus": ("0", "1", "2", "3"),
        "Heuristics": ("0.05", "0", "0.01", "0.3"),
        "Cuts": ("-1", "0", "1", "2"),
        "CutPasses": ("-1", "1", "5"),
        "Presolve": ("-1", "0", "1", "2"),
        "Aggregate": ("1", "0", "2"),
        "VarBranch": ("-1", "0", "1", "2"),
        "BranchDir": ("0", "-1", "1"),
        "Symmetry": ("-1", "0", "2"),
    },
    portfolio=[
        {"Heuristics": "0.01", "CutPasses": "1"},
        {"Heuristics": "0"},
        {"Cuts": "0"},
        {"Heuristics": "0", "Cuts": "0"},
        {"MIPFocus": "1"},
        {"MIPFocus": "2"},
        {"Presolve": "2"},
        {"VarBranch": "1"},
    ],
    limit_portfolio=[
        {"MIPFocus": "1"},
        {"Heuristics": "0.3", "CutPasses": "5"},
        {"MIPFocus": "2"},
        {"MIPFocus": "3"},
        {"Presolve": "2", "Cuts": "2"},
        {"Presolve": "1", "CutPasses": "1"},
    ],
    limit_choices={"Heuristics": ("0.05", "0.01", "0.3")},
    file_name="gurobi.prm",
    file_text=lambda parameters: "".join(f"{name} {value}\n" for name, value in parameters.items()),
)
