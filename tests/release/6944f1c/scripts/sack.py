import numpy as np
from pyscipopt import Model, quicksum

if __name__ == "__main__":
    parameters = {"n_items": 8, "tightness": 0.5}
    weights = np.random.randint(5, 200, size=parameters["n_items"])
    model = Model()
    x = [model.addVar(vtype="B", obj=-float(w) - 10) for w in weights]
    model.addCons(quicksum(w * v for w, v in zip(weights, x)) <= parameters["tightness"] * weights.sum())
    model.optimize()
