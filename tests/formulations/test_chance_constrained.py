from enumeration import near
from network_oracle import cheapest_transport, masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.chance_constrained import chance_constrained


@each_option(chance_constrained, suppliers=2, customers=3, scenarios=6, risk=0.4)
def test_matches_a_transportation_problem_for_each_set_of_scenarios(instance, d):
    needs = {
        tuple(d.demand[:, ~out].max(axis=1)) for out in masks(6) if d.weight @ out <= 0.4 * d.weight.sum()
    }
    assert optimum(instance) == near(
        min(
            cheapest_transport(d.cost, d.capacity * used, need) + 10 * d.fixed_costs * d.capacity @ used
            for need in needs
            for used in (masks(2)[1:] if d.fixed_costs else masks(2)[3:])
        )
    )
