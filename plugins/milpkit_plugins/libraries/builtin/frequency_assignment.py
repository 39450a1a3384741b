"""Frequency assignment: radio channels for transmitters that disturb their neighbours."""

from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import road_network
from milpkit.sampling import integers, one_hot, points


@formulation(
    "frequency-assignment",
    reference="Aardal et al. (2007), Models and solution techniques for frequency assignment problems",
)
def frequency_assignment(
    rng: Generator,
    transmitters: int = size(25, 3, 10_000),
    degree: float = size(5.0, 2, 100),
    channels: int = size(8, 2, 300),
    blocked_share: float = size(0.1, 0, 0.8),
    max_interference: int = data(100, 1, 10_000),
    goal: str = choice(
        interference="the total interference is least",
        service="the most transmitters get a channel, with no interference",
    ),
    adjacent_channels: bool = option("neighbouring channels interfere too"),
    binary_violations: bool = option("binary variables mark the violations, or the transmitters left out"),
    channel_costs: bool = option("each channel in use has a licence cost"),
) -> Instance:
    """Frequency or channel assignment (FAP) in a cellular or radio network. Give each transmitter one of its
    available channels, so that nearby transmitters do not interfere."""
    tails, heads = road_network(rng, points(rng, transmitters, 0.5), degree)
    planned = one_hot(rng.integers(channels, size=transmitters), channels)
    available = planned | (rng.random(planned.shape) >= blocked_share)
    harm, traffic = integers(rng, max_interference, len(tails)), integers(rng, max_interference, transmitters)
    is_soft = goal == "interference"

    model = Model()
    uses = model.binary(planned.shape, where=available, name="uses")
    violated = model.variables(
        len(tails), 0, 1, integral=binary_violations, where=is_soft, name="violated", labels=[(tails, heads)]
    )
    left_out = model.variables(
        transmitters, 0, 1, integral=binary_violations, where=not is_soft, name="left_out"
    )
    licensed = model.binary(channels, where=channel_costs, name="licensed")
    model.minimize(harm @ violated + traffic @ left_out + max_interference * licensed.sum())
    model.add(uses.sum(axis=1) + left_out == 1, name="assign")
    nearby = uses + uses.shift(1) + uses.shift(-1) if adjacent_channels else uses
    model.add(
        uses[tails] + nearby[heads] <= 1 + violated[:, None],
        where=available[tails],
        name="interference",
        labels=[(tails, heads), None],
    )
    if channel_costs:
        model.add(uses <= licensed, where=available, name="licence")

    model.start(uses, planned * is_soft)
    model.start(violated, 1)
    model.start(left_out, 1)
    model.start(licensed, 1)
    return model.build()
