"""Keeps what one split sees of the user's files from the other splits, and from the files held out.

Some plans vary one target at a time, which their parameter `template` chooses. Two variations of a target
share most of its data, so a model trained on one has all but seen the other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from milpkit import Formulation, MilpkitError, Plan, Target, Values
from milpkit_plugins.checks.novelty import Shared
from milpkit_plugins.commands.dataset.layout import Part
from milpkit_plugins.commands.dataset.overlaps import among, nearest, sample

Templates: TypeAlias = list[Any] | None
"""The values of `template` that are a split's own, or None if it uses every setting."""
EXCESS = 0.1
"""Splits leak if they share this much more than the targets do with each other."""
TRIED = 4
"""Settings from which two instances are built, to measure that."""


def hold_out(targets: Sequence[Target], count: int) -> tuple[list[Target], list[Target]]:
    """The targets to fit to, and the last `count` of them. A copy of one of those is in neither."""
    if count < 0:
        raise MilpkitError(f"--holdout is a number of files, 0 or more, not {count}.")
    if not count:
        return list(targets), []
    held = list(targets[-count:])
    digests = {target.instance.digest() for target in held}
    fitted = [target for target in targets[:-count] if target.instance.digest() not in digests]
    if not fitted:
        raise MilpkitError(
            f"--holdout {count} leaves none of your {len(targets)} files to fit to. "
            "Hold out fewer, or add files that differ."
        )
    return fitted, held


def templates_by_split(
    plan: Plan, targets: Sequence[Target], parts: Sequence[Part], begun: Mapping[str, Templates]
) -> dict[str, Templates]:
    """Splits that are `begun` keep theirs. New ones get their own, or else share all if that is no leak."""
    counts: Counter[str] = Counter()
    for part in parts:
        if part.split not in begun:
            counts[part.split] += part.count
    if not counts or len(counts) + len(begun) == 1 or not _varies_a_target(plan):
        return dict.fromkeys(counts) | dict(begun)
    name = _template_parameter(plan.formulation)
    templates = list(dict.fromkeys(values.get(name) for values in plan.settings))
    if not begun and len(templates) >= len(counts):
        return _dealt(templates, counts)
    _refuse_a_leak(plan, targets, len(templates), list(counts), list(begun))
    return dict.fromkeys(counts) | dict(begun)


def settings_for(
    templates: Templates, settings: Sequence[Values], formulation: Formulation
) -> list[dict[str, Any]]:
    """The settings that keep to these templates. One that has no setting of its own borrows the first."""
    if templates is None:
        return list(map(dict, settings))
    name = _template_parameter(formulation)
    return [
        {**values, name: template}
        for template in templates
        for values in [values for values in settings if values[name] == template] or settings[:1]
    ]


def _varies_a_target(plan: Plan) -> bool:
    """With one target there is no template to choose."""
    formulation = plan.formulation
    is_variation = plan.claim == "variation" or formulation.family == "derived"  # Whatever it may claim.
    return bool(is_variation or formulation.held or _template_parameter(formulation))


def _template_parameter(formulation: Formulation) -> str:
    """Its name, or "" if there is none. A model that has a table called `template` adds an underscore."""
    names = (parameter.name for parameter in formulation.parameters if parameter.role == "structure")
    return next((name for name in names if name.rstrip("_") == "template"), "")


def _dealt(templates: Sequence[Any], counts: Counter[str]) -> dict[str, Templates]:
    """One for each split, and then each to the split that has the most instances per template."""
    splits = [split for split, _ in counts.most_common()]
    dealt = {split: [template] for split, template in zip(splits, templates, strict=False)}
    for template in templates[len(splits) :]:
        dealt[max(splits, key=lambda split: counts[split] / len(dealt[split]))].append(template)
    return dict(dealt)


def _refuse_a_leak(
    plan: Plan, targets: Sequence[Target], templates: int, new: Sequence[str], begun: Sequence[str]
) -> None:
    settings, build = plan.settings[:TRIED], plan.formulation.build
    first, second = (
        sample(build(values, 2 * k + side) for k, values in enumerate(settings)) for side in (0, 1)
    )
    shared = Shared(nearest(first, second) or 0.0, among(targets))
    # One target does not show how much real files share, so there only a near-copy is known to be a leak.
    is_excessive = shared.targets is not None and shared.generated > shared.targets + EXCESS
    if not (shared.is_near_copy or is_excessive):
        return
    if begun:
        cause = f"They have all gone to earlier splits ({', '.join(begun)})"
        remedy = "Name all the splits and add --overwrite, to divide the targets anew."
    else:
        cause = f"It has {templates} to vary, for {len(new)} splits"
        remedy = "Give it more files, ask for fewer splits, or use a library's model with --library builtin."
    usual = "" if shared.targets is None else f", where your files share {shared.targets:.0%}"
    raise MilpkitError(
        f"The splits would leak: {plan.formulation.name} varies one target at a time. {cause}, and two "
        f"variations of a target share {shared.generated:.0%} of their data{usual}. {remedy}"
    )
