"""How often an embedder names the wrong family, on instances that no training run has built.

    python benchmarks/validation.py [--left-out WEIGHTS] [WEIGHTS...]

Each query is set against a few plain samples of every builtin formulation. With --left-out, only the
formulations that those weights were not trained on are asked for. Without weights, the shipped ones are used.
"""

import argparse
from dataclasses import replace

import numpy as np

import milpkit
from milpkit_plugins.commands.train.examples import Design
from milpkit_plugins.commands.train.recipe import Recipe
from milpkit_plugins.commands.train.sizing import Setting
from milpkit_plugins.embedders.gnn_clip import GnnClip
from milpkit_plugins.embedders.weights import read_tensors
from milpkit_plugins.structure.habits import HABITS, written_with

STREAM = 2**40
"""Training draws its classes from other seeds."""
USUAL_NONZEROS, LARGER_NONZEROS = 2000, 40_000


def samples(formulations, count):
    """The default variant and a few others, at the default sizes."""
    rng = np.random.default_rng([STREAM, 0])
    for formulation in formulations:
        default, *others = formulation.variants()
        variants = np.resize([default, *rng.permutation(others)], count)
        yield from ((formulation.family, formulation.build(v, seed)) for seed, v in enumerate(variants))


def other_data(formulation, rng, nonzeros=USUAL_NONZEROS):
    return Setting.draw(formulation, rng).build(nonzeros, rng)


def larger(formulation, rng):
    return other_data(formulation, rng, LARGER_NONZEROS)


def rewritten(formulation, rng):
    """With other data, about two changes of the kinds that another modeller makes, and a tool's habits."""
    design = Design.draw([formulation], replace(Recipe(), composed=0, mutations=2), rng)
    habits = [name for name in HABITS if rng.random() < 0.25]
    return written_with(design.build(USUAL_NONZEROS, rng) or formulation.build(), habits)


def queries(formulations, kind, count):
    rng = np.random.default_rng([STREAM, 1])
    return [(f.family, kind(f, rng)) for f in formulations for _ in range(count)]


def errors(embedder, gallery, *asked):
    """For each list of queries, the share whose nearest sample is of another family."""
    families = np.array([family for family, _ in gallery])
    known = np.array([embedder.embed(instance) for _, instance in gallery])
    return [
        np.mean([families[np.argmax(known @ embedder.embed(query))] != family for family, query in some])
        for some in asked
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weights", nargs="*", default=[""])
    parser.add_argument("--left-out", metavar="WEIGHTS")
    given, library = parser.parse_args(), milpkit.library("builtin")
    seen = read_tensors(given.left_out)[1]["formulations"] if given.left_out else ()
    subjects = [formulation for formulation in library if formulation.name not in seen]
    kinds, count = (other_data, larger, rewritten), round(330 / len(subjects))
    gallery, asked = list(samples(library, 8)), [queries(subjects, kind, count) for kind in kinds]
    print(f"{len(subjects)} formulations, {len(asked[0])} queries of each kind")
    for weights in given.weights:
        found = errors(GnnClip(weights), gallery, *asked)
        figures = ", ".join(f"{kind.__name__} {x:.1%}" for kind, x in zip(kinds, found, strict=True))
        print(f"{weights or 'shipped'}: {figures}; in all {np.mean(found):.1%}", flush=True)
