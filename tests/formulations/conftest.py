import pytest
from enumeration import near
from oracle import optimum
from twists import build_twisted


@pytest.fixture
def built(case):
    instance, d = build_twisted(case.formulation, **case.values)
    if case.without:
        usual = optimum(build_twisted(case.formulation, **case.values | case.without)[0])
        assert usual != near(optimum(instance)), "The option changes nothing here; see deciding_cases.json."
    return instance, d


@pytest.fixture
def instance(built):
    return built[0]


@pytest.fixture
def d(built):
    return built[1]
