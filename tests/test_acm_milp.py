import pickle
import runpy

import numpy as np
import pytest
from toy_library import cover, lots

import milpkit
from milpkit_plugins.libraries.acm_milp import AcmMilp
from milpkit_plugins.libraries.acm_milp.graph import Inequalities, graphs_of


def inequalities(instance):
    rows = Inequalities(instance)
    return {(*row, side) for row, side in zip(rows.matrix.toarray(), rows.sides, strict=True)}


def test_a_share_of_the_rows_is_redrawn_and_all_else_stays(tmp_path):
    targets = [lots.build({"periods": 12}, seed) for seed in range(2)]
    [redrawn] = AcmMilp(steps=2).tailor(targets)
    made, target = redrawn.build({"target": 1}), targets[1]
    assert len(Inequalities(made).sides) == len(Inequalities(target).sides)
    assert 0.1 <= len(inequalities(target) - inequalities(made)) / len(inequalities(target)) <= 0.2
    assert np.array_equal(made.cost, target.cost) and np.array_equal(made.integral, target.integral)

    for name, content in {**redrawn.attachments(), "formulation.py": redrawn.source().encode()}.items():
        (tmp_path / name).write_bytes(content)
    stored = runpy.run_path(str(tmp_path / "formulation.py"))["FORMULATION"]
    for again in (stored, pickle.loads(pickle.dumps(redrawn))):
        assert again.build({"target": 1}).digest() == made.digest() != again.build({"target": 1}, 1).digest()
    with pytest.raises(milpkit.MilpkitError, match="--scale"):
        redrawn.fit(targets, 2)


def test_training_lowers_the_loss_on_an_unseen_instance():
    from milpkit_plugins.libraries.acm_milp.network import train

    targets = [lots.build({}, seed) for seed in range(3)]
    *seen, unseen = graphs_of(targets, [Inequalities(target).groups() for target in targets])

    def loss(network):
        return sum(network.loss(unseen, False, 0, np.random.default_rng(seed)).item() for seed in range(5))

    assert loss(train(seen, 30)) < 0.9 * loss(train(seen, 0))


def test_evaluate_takes_any_library_as_a_method_with_its_options(toys, tmp_path):
    milpkit.write(cover.build(), tmp_path / "files/cover/a.mps")
    tables = milpkit.evaluate(
        tmp_path / "files",
        out=tmp_path,
        experiments=["fidelity"],
        count=1,
        methods=["toys", "acm-milp", "few-shot"],
        embedder="profile",
        options={"acm-milp.steps": 2},
    )
    assert [row["formulation"] for row in tables["fidelity"][:3]] == ["toy-cover", "acm-milp", "failed"]
