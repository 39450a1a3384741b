"""Prints docs/catalogue.md from the builtin library."""

from collections import defaultdict

import milpkit


def catalogue() -> str:
    formulations = milpkit.library("builtin")
    families = defaultdict(list)
    for formulation in formulations:
        families[formulation.family].append(formulation)
    variants = sum(len(formulation.variants()) for formulation in formulations)
    lines = [
        "# Catalogue",
        "",
        f"The `builtin` library holds {len(formulations)} formulations of {len(families)} families, in "
        f"{variants:,} variants.",
        "`milpkit library show NAME` gives the parameters' ranges and meanings, and `--code` the code.",
        "`make catalogue` writes this page.",
    ]
    for family, members in sorted(families.items()):
        lines += ["", f"## {family}"]
        for formulation in members:
            sizes = [p.name for p in formulation.parameters if p.role == "size"]
            options = [_option(p) for p in formulation.parameters if p.role == "structure"]
            lines += [
                "",
                f"**`{formulation.name}`**: {formulation.description} After {formulation.reference}.",
                "",
                f"- Sizes: {', '.join(sizes)}",
                f"- {len(formulation.variants())} variants: {', '.join(options) or 'no options'}",
            ]
    return "\n".join(lines)


def _option(parameter: milpkit.Parameter) -> str:
    is_switch = isinstance(parameter.default, bool)
    return parameter.name if is_switch else f"{parameter.name} ({' / '.join(parameter.choices)})"


if __name__ == "__main__":
    print(catalogue())
