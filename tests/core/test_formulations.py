import pickle

import numpy as np
import pytest
from toy_library import cover, knapsacks

import milpkit
from milpkit import MilpkitError, Model, Parameter, formulation, option
from milpkit.model.source import needed_code


def test_text_values_take_their_parameters_types():
    values = knapsacks.resolve({"items": "12", "tightness": "0.25", "ordered": "yes"})
    assert (values["items"], values["tightness"], values["ordered"], values["sacks"]) == (12, 0.25, True, 5)
    assert Parameter("costs", "data", (1, 9), 0, 99).check("3,20") == (3, 20)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"items": 2.5}, "whole number from 3 to 5000"),
        ({"tightness": "nan"}, "number from 0.05 to 0.95"),
        ({"ordered": "maybe"}, "one of False, True"),
        ({"itemz": 5}, "Choose from: items, sacks"),
    ],
)
def test_bad_values_name_the_remedy(values, message):
    with pytest.raises(MilpkitError, match=message):
        knapsacks.build(values)


def test_each_variant_has_its_own_description():
    assert len({knapsacks.describe(variant) for variant in knapsacks.variants()}) == 4


def test_source_keeps_what_is_needed_with_its_comments():
    source = knapsacks.source()
    assert "LIGHTEST = 1" in source and "# Whole numbers keep the files short." in source
    assert "membership" not in source and "def lots" not in source


def test_source_keeps_statements_that_change_a_needed_name():
    text = "T = {}\nfor k in (1, 2):\n    T[k] = k\nT.update(x=3)\nU = 1 / 0\ndef f():\n    return T\n"
    namespace = {}
    exec(needed_code(text + "if __name__ == '__main__':\n    f = None\n", "f"), namespace)
    assert namespace["f"]() == {1: 1, 2: 2, "x": 3}


def test_a_formulation_travels_as_its_text():
    copy = pickle.loads(pickle.dumps(cover))
    assert copy.function is not cover.function
    assert (copy.content_key(), copy.build({}, 3).digest()) == (
        cover.content_key(),
        cover.build({}, 3).digest(),
    )


def one_row(cost, upper=1.0, at_least=0.0):
    model = Model()
    x = model.continuous(1, 0, upper)
    model.minimize(cost * x.sum())
    model.add(x >= at_least)
    return model.build()


FAULTY = {
    "infeasible": lambda rng: one_row(rng.random(), at_least=0.5),
    "unbounded": lambda rng: one_row(-rng.random(), upper=np.inf),
    "same instance for different seeds": lambda rng: one_row(1),
    "different instances for one seed": lambda rng: one_row(np.random.default_rng().random()),
    "same constraint structure": lambda rng, idle=option("nothing"): one_row(rng.random()),
    "ZeroDivisionError": lambda rng: 1 / 0,
}


@pytest.mark.parametrize("fault", FAULTY)
def test_check_finds_each_kind_of_fault(fault):
    assert fault in milpkit.library_check([formulation("faulty")(FAULTY[fault])])["faulty"][0]
