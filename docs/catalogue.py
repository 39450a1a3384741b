"""Prints docs/catalogue.md from the builtin library."""

from collections import defaultdict

import milpkit


def catalogue() -> str:
    formulations = milpkit.library("builtin")
    families = defaultdict(list)
    for formulation in formulations:
        families[formulation.family].append(formulation)
    option_count = sum(p.role == "structure" for formulation in formulations for p in formulation.parameters)
    lines = [
        "# Catalogue",
        "",
        f"The `builtin` library holds {len(formulations)} formulations of {len(families)} families, with "
        f"{option_count} options that change their structure.",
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
                f"**`{formulation.name}`**: {formulation.description}",
                "",
                f"- Sizes: {', '.join(sizes)}",
                f"- Options: {', '.join(options)}",
                *(f"- Also called `{alias.name}`, with its own parameters" for alias in formulation.aliases),
                *(f"- After {reference}" for reference in formulation.reference.split("; ") if reference),
            ]
    return "\n".join(lines)


def _option(parameter: milpkit.Parameter) -> str:
    is_switch = isinstance(parameter.default, bool)
    return parameter.name if is_switch else f"{parameter.name} ({' / '.join(parameter.choices)})"


if __name__ == "__main__":
    print(catalogue())
