"""Does `derived` take ten times as long for ten times the nonzeros?

    python benchmarks/derived_speed.py [NONZEROS]

Times all that a run does with one named target: making the formulation, its key and archive, and three
instances. The sizes are NONZEROS (default 1,000,000) and a tenth of it.
"""

import sys
import time

import milpkit

MODELS = {
    "set-cover": lambda n: {"rows": round(n**0.5 * 7), "columns": round(n**0.5 * 14), "density": 1 / 98},
    "facility-location": lambda n: {"facilities": round(n**0.5 / 4), "customers": round(n**0.5)},
}


def seconds(target):
    started = time.process_time()
    [formulation] = milpkit.Toolkit().make("library", "derived").tailor([target])
    formulation.content_key(), formulation.attachments()
    for seed in range(3):
        formulation.build({}, seed)
    return time.process_time() - started


def main(nonzeros=1_000_000):
    for name, sizes in MODELS.items():
        formulation = milpkit.library_show(name)
        seconds(formulation.build())  # Imports are not counted.
        small, large = (formulation.build(sizes(n)) for n in (nonzeros / 10, nonzeros))
        short, long = min(seconds(small) for _ in range(3)), seconds(large)
        growth = large.size.nonzeros / small.size.nonzeros
        print(
            f"{name:18} {short:.2f} s for {small.size.nonzeros:,} nonzeros, {long:.2f} s for "
            f"{large.size.nonzeros:,}: {long / short:.1f}x for {growth:.1f}x"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
