class Derived:
    def __init__(self, time_limit, solver): ...

    def formulations(self, targets=()):
        return []
