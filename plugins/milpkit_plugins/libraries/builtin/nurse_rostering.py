"""Staff rostering: who works which shift on which day."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot, seasonal


def _rotating_roster(rng: Generator, nurses: int, days: int, shifts: int) -> np.ndarray:
    """Four days on one shift, then two days off, with every nurse at a different point of the cycle."""
    block, day = np.divmod(np.arange(days) + rng.integers(6, size=(nurses, 1)), 6)
    shift = np.take_along_axis(rng.integers(shifts, size=(nurses, block.max() + 1)), block, axis=1)
    return one_hot(shift, shifts) & (day < 4)[..., None]


def _add_cover(model: Model, staffed: Expression, demand: np.ndarray, cover: str) -> Expression:
    """Add the cover rows, and return the number of people too few or too many."""
    under = model.integer(demand.shape, where=cover == "soft", name="under")
    over = model.integer(demand.shape, where=cover == "soft", name="over")
    model.add(staffed >= demand if cover == "at_least" else staffed + under - over == demand, name="cover")
    return (under + over).sum()


def _add_weekends(model: Model, works: Expression) -> Expression:
    """A binary for each nurse and week that is one if the Saturday or the Sunday is worked."""
    nurses, days = works.shape
    weekend_days = np.flatnonzero(np.arange(days) % 7 >= 5)
    worked = model.binary((nurses, (days + 1) // 7), name="worked")
    model.add(
        works[:, weekend_days] <= worked[:, weekend_days // 7], name="weekend", labels=[None, weekend_days]
    )
    model.start(worked, 1)
    return worked


@formulation(
    "nurse-rostering",
    reference="Burke and Curtois (2014), New approaches to nurse rostering benchmark instances",
)
def nurse_rostering(
    rng: Generator,
    nurses: int = size(12, 2, 1000),
    days: int = size(14, 2, 365),
    shifts: int = size(3, 2, 30),
    qualified_share: float = size(1.0, 0.1, 1),
    longest_run: int = size(5, 4, 14),
    max_shift_length: int = data(12, 2, 720),
    max_preference: int = data(10, 1, 1000),
    cover: str = choice(
        at_least="each shift has a minimum staff",
        exact="each shift has an exact staff",
        soft="understaffing and overstaffing are penalised",
    ),
    soft_rules: bool = option("work rules may be broken at a penalty"),
    contract_hours: bool = option("each nurse's total hours lie between contract limits", default=True),
    no_single_days: bool = option("isolated working days and isolated days off are ruled out"),
    weekends: bool = option("worked weekends are counted and penalised"),
) -> Instance:
    """Nurse rostering, or employee scheduling. Assign at most one shift a day to each person to cover demand
    and respect preferences, with rest after late shifts and a limit on consecutive working days."""
    plan = _rotating_roster(rng, nurses, days, shifts)
    demand = plan.sum(axis=0)
    qualified = plan.any(axis=1, keepdims=True) | (rng.random((nurses, 1, shifts)) < qualified_share)
    dislike = integers(rng, max_preference, plan.shape)
    length = integers(rng, max_shift_length, shifts, spread=0.4)

    model = Model()
    assigned = model.binary(plan.shape, where=qualified, name="assigned")
    model.start(assigned, plan)
    works = assigned.sum(axis=2)
    model.add(works <= 1, name="one_shift")
    penalty = 10 * _add_cover(model, assigned.sum(axis=0), demand, cover)
    earlier_shifts = assigned.cumsum(axis=2)[:, 1:, :-1]
    model.add(assigned[:, :-1, 1:] + earlier_shifts <= 1, name="rest")
    rules = [("longest_run", works.window(longest_run + 1)[:, longest_run:], longest_run)]
    if no_single_days:
        alone = works[:, 1:-1] - works[:, :-2] - works[:, 2:]
        rules += [("single_day_on", alone, 0), ("single_day_off", -alone, 1)]
    for rule, count, limit in rules:
        broken = model.binary(count.shape, where=soft_rules, name=f"broken_{rule}")
        model.add(count - broken <= limit, name=rule)
        penalty += 3 * broken.sum()
    if contract_hours:
        hours = (assigned @ length).sum(axis=1)
        model.add(hours <= model.value(hours) + max_shift_length, name="most_hours")
        model.add(hours >= model.value(hours) - max_shift_length, name="least_hours")
    if weekends:
        penalty += _add_weekends(model, works).sum()
    model.minimize((dislike * assigned).sum() + max_preference * penalty)
    return model.build()


@formulation(
    "nurse-rostering-stints",
    family="nurse-rostering",
    reference="Santos, Toffolo, Gomes and Ribas (2016), Integer programming techniques for the nurse "
    "rostering problem",
)
def nurse_rostering_stints(
    rng: Generator,
    nurses: int = size(5, 2, 300),
    days: int = size(14, 2, 120),
    shifts: int = size(3, 2, 12),
    longest_stint: int = size(6, 4, 120),
    max_preference: int = data(10, 1, 1000),
    cover: str = choice(
        exact="each shift has an exact staff",
        at_least="each shift has a minimum staff",
        soft="understaffing and overstaffing are penalised",
    ),
    workload: bool = option("integer slacks count shifts above or below the contract", default=True),
    weekends: bool = option("worked weekends are counted and penalised", default=True),
    unwanted_successions: bool = option("a late shift followed by an early one is penalised"),
) -> Instance:
    """Nurse rostering with window variables. Each roster is an alternating sequence of working stints and
    rest stints, whose costs penalise too many or too few consecutive days on or off."""
    plan = _rotating_roster(rng, nurses, days, shifts)
    demand = plan.sum(axis=0)
    dislike = integers(rng, max_preference, plan.shape)
    day = np.arange(days)
    first, last = np.nonzero((day[:, None] <= day) & (day < day[:, None] + longest_stint))
    spans = sparse.csr_array((first <= day[:, None]) & (day[:, None] <= last))
    length = last - first + 1
    work_cost = max_preference * (np.maximum(0, 3 - length) + np.maximum(0, length - 5))
    rest_cost = max_preference * (np.maximum(0, 2 - length) + np.maximum(0, length - 3))

    model = Model()
    assigned = model.binary(plan.shape, name="assigned")
    work, rest = (
        model.binary((nurses, len(first)), name="work", labels=[None, (first, last)]),
        model.binary((nurses, len(first)), name="rest", labels=[None, (first, last)]),
    )
    model.start(assigned, plan)
    for name, stint, planned in (("work", work, plan.any(axis=2)), ("rest", rest, ~plan.any(axis=2))):
        border = np.pad(planned, ((0, 0), (1, 1)))
        model.start(stint, (planned.astype(int) @ spans == length) & ~border[:, first] & ~border[:, last + 2])
        ending, beginning = stint.sum_by(last, days, axis=1), stint.sum_by(first, days, axis=1)
        model.add(ending[:, :-1] + beginning[:, 1:] <= 1, name=f"separate_{name}")
    works = assigned.sum(axis=2)
    model.add(works <= 1, name="one_shift")
    model.add(works == work.combine(spans, axis=1), name="in_stint")
    model.add(works + rest.combine(spans, axis=1) == 1, name="work_or_rest")
    penalty = 10 * _add_cover(model, assigned.sum(axis=0), demand, cover)
    if workload:
        total = works.sum(axis=1)
        above, below = model.integer(nurses, name="above"), model.integer(nurses, name="below")
        model.add(total - above <= 0.7 * days // 1, name="most_shifts")
        model.add(total + below >= days // 2 + 1, name="least_shifts")
        model.start(above, days)
        model.start(below, days)
        penalty += (above + below).sum()
    if weekends:
        penalty += _add_weekends(model, works).sum()
    if unwanted_successions:
        rushed = model.binary((nurses, days - 1), name="rushed")
        model.add(assigned[:, :-1, -1] + assigned[:, 1:, 0] - rushed <= 1, name="succession")
        penalty += rushed.sum()
    model.minimize(
        (dislike * assigned).sum() + (work @ work_cost + rest @ rest_cost).sum() + max_preference * penalty
    )
    return model.build()


@formulation(
    "nurse-rostering-patterns",
    family="nurse-rostering",
    reference="Aickelin and Dowsland (2000), Exploiting problem structure in a genetic algorithm approach "
    "to a nurse rostering problem",
)
def nurse_rostering_patterns(
    rng: Generator,
    nurses: int = size(15, 2, 1000),
    patterns: int = size(25, 2, 5000),
    days: int = size(7, 2, 60),
    shifts: int = size(2, 1, 8),
    grades: int = size(2, 1, 5),
    max_preference: int = data(100, 2, 10_000),
    cover: str = choice(
        at_least="each shift has a minimum staff",
        exact="each shift has an exact staff",
        soft="understaffing and overstaffing are penalised",
    ),
    optional_staff: bool = option("a nurse may be left off the roster"),
    fairness: bool = option("the worst preference cost of any nurse is penalised"),
) -> Instance:
    """Pattern-based nurse rostering. Choose one whole shift pattern for each nurse from a list, so that every
    shift has enough staff of each grade or higher, at the least preference cost."""
    pattern = _rotating_roster(rng, nurses * patterns, days, shifts).reshape(nurses, patterns, -1)
    counts_as = rng.integers(grades, size=nurses) <= np.arange(grades)[:, None]
    dislike = integers(rng, max_preference, (nurses, patterns))
    demand = counts_as.astype(int) @ pattern[:, 0]

    model = Model()
    follows = model.binary((nurses, patterns), name="follows")
    worst = model.continuous(where=fairness, name="worst")
    model.add(follows.sum(axis=1) <= 1 if optional_staff else follows.sum(axis=1) == 1, name="one_pattern")
    nurse, listed, slot = pattern.nonzero()
    on_duty = follows[nurse, listed].sum_by(nurse * days * shifts + slot, nurses * days * shifts)
    off_target = _add_cover(model, counts_as @ on_duty.reshape(nurses, -1), demand, cover)
    cost = (dislike * follows).sum(axis=1)
    if fairness:
        model.add(cost <= worst, name="fairness")
    model.minimize(cost.sum() + nurses * worst + max_preference * off_target)

    model.start(follows[:, 0], 1)
    model.start(worst, max_preference)
    return model.build()


@formulation(
    "nurse-rostering-staffing",
    family="nurse-rostering",
    reference="Dantzig (1954), A comment on Edie's 'Traffic delays at toll booths'",
)
def nurse_rostering_staffing(
    rng: Generator,
    periods: int = size(48, 4, 3000),
    shift_length: int = size(10, 3, 200),
    lengths: int = size(3, 1, 30),
    peak_demand: int = data(40, 2, 5000),
    swing: float = data(0.6, 0, 0.9),
    breaks: bool = option("every worker takes a break within a window in the middle of the shift"),
    understaffing: bool = option("demand may go unmet at a penalty"),
    few_shift_types: bool = option("only a limited number of different shifts may be used"),
    part_time_limit: bool = option("the shortest shifts are a limited share of the workforce"),
) -> Instance:
    """Shift scheduling, or workforce staffing, for a call centre or ward. Integer variables count the workers
    who start each shift, so that the staff on duty covers every period's demand at the least wage cost."""
    demand = np.ceil(peak_demand / 2 * seasonal(rng, 1, periods, min(periods, 3 * shift_length), swing)[0])
    length = np.minimum(shift_length + np.arange(lengths), periods)
    wage = np.round(10 * (length[:, None] + 1) * rng.uniform(1, 1.2, periods))
    kind, lag = np.nonzero(np.arange(length.max()) < length[:, None])
    period = np.arange(periods)
    most = demand.max()

    model = Model()
    starting = model.integer((lengths, periods), name="starting")
    short = model.continuous(periods, where=understaffing, name="short")
    model.minimize((wage * starting).sum() + 25 * short.sum())
    # Overlapping long shifts keep two crews on duty, so one can always take its break.
    model.start(starting[-1], most * (period % (length[-1] // 2) == 0))
    on_duty = starting[kind[:, None], period - lag[:, None]].sum(axis=0)
    if breaks:
        resting = model.integer((2, lengths, periods), name="resting")
        model.add(resting.sum(axis=0) == starting, name="one_break")
        model.start(resting[0], model.value(starting))
        delay = length[:, None] // 2 + np.arange(2)[:, None, None]
        on_duty -= resting[np.arange(2)[:, None, None], np.arange(lengths)[:, None], period - delay].sum(
            axis=(0, 1)
        )
    model.add(on_duty + short >= demand, name="demand")
    if few_shift_types:
        used = model.binary(starting.shape, name="used")
        model.start(used, model.value(starting) > 0)
        model.add(starting <= most * used, name="link")
        model.add(used.sum() <= model.value(used).sum() + 1, name="shift_types")
    if part_time_limit:
        model.add(starting[: lengths // 2].sum() <= 0.3 * starting.sum(), name="part_time")
    return model.build()
