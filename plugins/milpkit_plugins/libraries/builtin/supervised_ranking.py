"""Supervised ranking: scoring weights that put the right candidates first."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import one_hot


@formulation(
    "supervised-ranking",
    reference="Bertsimas, Chang and Rudin (2011), Integer optimization methods for supervised ranking",
)
def supervised_ranking(
    rng: Generator,
    queries: int = size(12, 1, 2000),
    candidates: int = size(12, 2, 500),
    features: int = size(5, 2, 200),
    relevant_share: float = data(0.2, 0.01, 0.6),
    noise: float = data(1.0, 0, 5),
    scale: float = data(1.0, 0.01, 1000),
    objective: str = choice(
        winners="binaries mark each query's top score, and relevant winners are counted",
        pairs="a binary for each relevant and irrelevant pair counts those in the right order",
    ),
    score_variables: bool = option("equality rows define the scores", default=True),
    few_features: bool = option("only a few features may have weight"),
) -> Instance:
    """Learning to rank by integer programming. Choose convex weights for a linear scoring function so that
    relevant candidates outscore the others; big-M rows with a small margin compare the scores."""
    table = np.round(scale * rng.random((queries, candidates, features)), 5)
    merit = table @ rng.dirichlet(np.ones(features)) + noise * scale * rng.normal(
        0, 0.15, (queries, candidates)
    )
    relevant = (-merit).argsort(axis=1).argsort(axis=1) < max(1, int(relevant_share * candidates))
    margin = 1e-3 * scale

    model = Model()
    weight = model.continuous(features, 0, 1, name="weight")
    model.add(weight.sum() == 1, name="convex")
    model.start(weight[0], 1)
    score = (table * weight).sum(axis=2)
    known = model.value(score)
    if score_variables:
        score = model.define(score, name="score")
    if objective == "winners":
        top, wins = model.continuous((queries, 1), name="top"), model.binary(score.shape, name="wins")
        planned_winners = one_hot(known.argmax(axis=1), candidates)
        model.add(score <= top, name="top_score")
        model.add(top - score <= scale * (1 - wins), name="winner")
        model.add(wins.sum(axis=1) >= 1, name="some_winner")
        # Candidates that the known weights cannot tell from the winner need no margin.
        clear = known.max(axis=1, keepdims=True) - known >= margin
        model.add(top - score >= margin * (1 - wins), where=clear | planned_winners, name="margin")
        model.start(top, known.max(axis=1, keepdims=True))
        model.start(wins, planned_winners)
        model.maximize((np.where(relevant, 1, -1) * wins).sum())
    else:
        query, good, bad = np.nonzero(relevant[:, :, None] & ~relevant[:, None])
        in_order = model.binary(len(query), name="in_order", labels=[(query, good, bad)])
        model.add(
            score[query, good] - score[query, bad] >= margin - (scale + margin) * (1 - in_order),
            name="order",
            labels=[(query, good, bad)],
        )
        model.maximize(in_order.sum())
    if few_features:
        selected = model.binary(features, name="selected")
        model.add(weight <= selected, name="link")
        model.add(selected.sum() <= features // 2, name="cardinality")
        model.start(selected[0], 1)
    return model.build()
