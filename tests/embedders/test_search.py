import json
import sys

import numpy as np
import pytest

import milpkit


@pytest.mark.parametrize(
    ("words", "family"),
    [
        ("nurses, shifts and rest rules", "nurse-rostering"),
        ("colouring a graph", "graph-coloring"),
        ("traveling salesman", "tsp"),
        ("Generators with start-up costs and ramping", "unit-commitment"),
    ],
)
def test_words_find_their_family(words, family):
    assert milpkit.search(words)[0].formulation.family == family


def test_the_command_lists_the_best_first(milpkit_command):
    matches = json.loads(milpkit_command("search", "bin", "packing", "--top", 3, "--json").stdout)["matches"]
    scores = [match["score"] for match in matches]
    assert matches[0]["family"] == "bin-packing"
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)


def test_an_encoder_matches_by_meaning():
    def encoder(texts):
        return np.array([[text == "hospital" or text.startswith("nurse rostering"), 0.1] for text in texts])

    assert milpkit.search("hospital", text_encoder=encoder)[0].formulation.family == "nurse-rostering"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "Give some words"),
        (["qqqqq"], "No description"),
        (["a", "--text-encoder", "b"], "milpkit[text]"),
    ],
)
def test_mistakes_get_a_message(milpkit_command, monkeypatch, arguments, message):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    result = milpkit_command("search", *arguments)
    assert result.exit_code == 1
    assert message in result.stderr
