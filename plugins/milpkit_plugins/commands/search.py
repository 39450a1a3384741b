"""The `search` command: finds formulations from words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import click
import numpy as np

import milpkit
from milpkit import Formulation, MilpkitError, Toolkit
from milpkit.cli import json_option, plugin_options, print_json, print_table
from milpkit_plugins.structure.arrays import unit

from .sentences import Encoder, load_encoder


class Hit(NamedTuple):
    formulation: Formulation
    score: float


def search(
    words: str,
    *,
    top: int = 5,
    text_encoder: str | Encoder | None = None,
    library: str | Sequence[str] = Toolkit.library,
    options: Mapping[str, Any] | None = None,
) -> list[Hit]:
    """The formulations whose descriptions best fit the words: by spelling, or with an encoder by meaning."""
    if not words.strip():
        raise MilpkitError('Give some words to search for, as in `milpkit search "nurses and shifts"`.')
    if top < 1:
        raise MilpkitError(f"top must be at least 1, not {top}.")
    formulations = milpkit.library(library, options=options)
    if not formulations:
        raise MilpkitError("There is no formulation to search. Try `--library builtin`.")
    texts = [_text(formulation) for formulation in formulations]
    if text_encoder:
        vectors = unit(np.asarray(load_encoder(text_encoder)([words, *texts])))
        scores = vectors[1:] @ vectors[0]
    else:
        scores = _shared_spelling(words, texts)
    best = np.argsort(-scores, kind="stable")[:top]
    return [Hit(formulations[place], float(scores[place])) for place in best if scores[place] > 0]


def _text(formulation: Formulation) -> str:
    variants = [words for parameter in formulation.parameters for words in parameter.choices.values()]
    titles = f"{formulation.family}, {formulation.name}.".replace("-", " ")
    return " ".join([titles, formulation.description, *variants])


def _shared_spelling(words: str, texts: list[str]) -> np.ndarray:
    """TF-IDF over pieces of words, so that "nurses" finds "nurse" and "coloring" finds "colouring"."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 5), sublinear_tf=True)
    documents = vectorizer.fit_transform(texts)
    return (documents @ vectorizer.transform([words.replace("-", " ")]).T).toarray().ravel()


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=5, show_default=True, help="How many to list.")
@click.option(
    "--text-encoder",
    metavar="NAME",
    help="Match by meaning, with a sentence-transformers model or its folder.",
)
@plugin_options("library")
@json_option
def command(words: Sequence[str], as_json: bool, **arguments: Any) -> None:
    """Find formulations from WORDS, such as "nurses, shifts and rest rules"."""
    matches = [
        {"formulation": found.name, "family": found.family, "score": score, "description": found.description}
        for found, score in search(" ".join(words), **arguments)
    ]
    if as_json:
        return print_json({"matches": matches})
    if not matches:
        raise MilpkitError("No description has these words. Try others, or see `milpkit library list`.")
    rows = [(m["formulation"], f"{m['score']:.2f}", m["description"]) for m in matches]
    print_table(["formulation", "score", "description"], rows)
