"""The model behind your files. Edit it here, or its tables in data/, and run

    python formulation.py --data data/NAME -o FILE.mps    the instance that one folder of tables gives
    python formulation.py -n COUNT -o FOLDER              new instances; takes --set, --scale and --seed

A term counts only where its variable exists, so `stock[t - 1]` needs no rule for the first period.
"""

from milpkit_plugins.libraries.recovered import Recovered
from milpkit_plugins.libraries.recovered.algebra import Algebra, total

model = Algebra(version=1)

# Sets, and their indices
SITE = model.set("SITE", numbered=True)  # site0, site1, site2
site = SITE.index("site")
SHOP = model.set("SHOP", numbered=True)  # shop0, shop1, ..., shop5
shop = SHOP.index("shop")

# Tables
supply_cost = model.table("supply_cost", site, shop)
room_rent = model.table("room_rent", site)
room_supply = model.table("room_supply", shop)
rent_cost_rate = model.table("rent_cost_rate")
rent_cost_base = model.table("rent_cost_base")

# Computed from the tables
rent_cost = model.define("rent_cost", site, equal=rent_cost_rate * room_rent[site] + rent_cost_base)

# Variables
rent = model.binary("rent_{site}")
supply = model.binary("supply_{site}_{shop}")

# Objective
model.minimize(
    total(site, rent_cost[site] * rent[site])
    + total((site, shop), supply_cost[site, shop] * supply[site, shop])
)

# Constraints
model.add("rented_{site}_{shop}", supply[site, shop] <= rent[site])
model.add("room_{site}", total(shop, room_supply[shop] * supply[site, shop]) <= room_rent[site] * rent[site])
model.add("served_{shop}", total(site, supply[site, shop]) == 1)

FORMULATION = Recovered(model, __file__, name='model')

if __name__ == "__main__":
    FORMULATION.main()
