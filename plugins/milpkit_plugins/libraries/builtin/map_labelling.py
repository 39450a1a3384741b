"""Map labelling: names for as many places as fit without overlap."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, simple_edges
from milpkit.sampling import integers, points


@formulation(
    "map-labelling",
    reference="Haunert and Wolff (2017), Beyond maximum independent set: an extended integer programming "
    "formulation for point labeling",
)
def map_labelling(
    rng: Generator,
    places: int = size(80, 2, 100_000),
    positions: int = size(4, 2, 16),
    crowding: float = size(0.8, 0.05, 5),
    clustering: float = data(0.1, 0, 0.5),
    max_importance: int = data(100, 1, 1_000_000),
    overlaps: str = choice(
        pairwise="two overlapping labels exclude each other",
        aggregated="one row for each label excludes all that it overlaps",
        penalised="every place is labelled, and overlaps are penalised",
    ),
    density_limit: bool = option("each tile of the map holds a limited number of labels"),
    ink_budget: bool = option("the total area of the labels lies within limits"),
) -> Instance:
    """Point-feature label placement in cartography. Pick at most one candidate position for each place's
    label so that labels do not overlap and the most important places are named."""
    from scipy.spatial import KDTree

    width = 100 * (2 * crowding / places) ** 0.5
    extent = np.column_stack([width * rng.uniform(0.5, 1, places), np.full(places, width / 3)]).repeat(
        positions, axis=0
    )
    place, position = np.divmod(np.arange(places * positions), positions)
    angle = 2 * np.pi * (position + 0.5) / positions
    direction = np.column_stack([np.cos(angle), np.sin(angle)])
    centre = points(rng, places, clustering)[place] + extent / 2 * direction / abs(direction).max(
        axis=1, keepdims=True
    )
    near = KDTree(centre * [1, 3]).query_pairs(width, p=np.inf, output_type="ndarray")
    touching = (abs(np.diff(centre[near], axis=1))[:, 0] < extent[near].mean(axis=1)).all(axis=1)
    one, other = simple_edges(*near[touching & (place[near[:, 0]] != place[near[:, 1]])].T)
    worth = np.round(integers(rng, max_importance, places)[place] * (1 - 0.2 * position / positions), 2)

    model = Model()
    shown = model.binary(len(place), name="shown", labels=[(place, position)])
    clash = model.binary(len(one), where=overlaps == "penalised", name="clash", labels=[(one, other)])
    model.maximize(worth @ shown - max_importance / 2 * clash.sum())
    labels = shown.sum_by(place, places)
    model.add(labels == 1 if overlaps == "penalised" else labels <= 1, name="one_label")
    gives_way = other[(position[one] == 0) & (position[other] == 0) & (overlaps != "penalised")]
    model.start(shown, (position == 0) & ~np.isin(place, place[gives_way]))
    model.start(clash, 1)
    if overlaps == "aggregated":
        overlap = adjacency(one, other, len(place))
        model.add(
            shown.combine(overlap) <= overlap.sum(axis=1) * (1 - shown),
            name="overlap",
            labels=[(place, position)],
        )
    else:
        model.add(shown[one] + shown[other] <= 1 + clash, name="overlap", labels=[(one, other)])
    if density_limit:
        tile = np.unique(centre // (2 * width), axis=0, return_inverse=True)[1]
        count = shown.sum_by(tile, tile.max() + 1)
        model.add(count <= np.maximum(4, model.value(count)), name="density")
    if ink_budget:
        ink = np.round(extent.prod(axis=1), 4) @ shown
        model.add(ink >= 0.9 * model.value(ink), name="least_ink")
        model.add(ink <= max(model.value(ink), extent.prod(axis=1).sum() / positions / 2), name="most_ink")
    return model.build()
