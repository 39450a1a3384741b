import milpkit
from milpkit_plugins.planners.fitting.resemblance import resemblances
from milpkit_plugins.planners.fitting.selection import Candidate, best_fit


def test_a_fit_has_the_very_sizes_of_targets_of_its_model():
    shapes = [(8, 6), (7, 5)]
    shop = milpkit.library_show("job-shop")
    targets = [shop.build({"jobs": jobs, "machines": machines}, 3) for jobs, machines in shapes]
    fit = best_fit([Candidate(shop, {"jobs": 12, "machines": 3})], resemblances(targets))
    assert {(values["jobs"], values["machines"]) for values in fit.settings} == set(shapes)
