"""CPU time and peak memory of embedding large instances, and the time of `retrieve` on a small file.

    python benchmarks/embedding.py [--nonzeros 1000000 10000000] [--embedder gnn-clip]

The network's work follows the numbers of rows and columns, so there are two shapes: a random matrix with
long rows, and facility location, where most rows have two entries. Each is embedded in a fresh process,
whose peak memory includes torch and the instance.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from reading import highs_read, in_fresh_process, long_rows, seconds

import milpkit

SMALL_FILES = Path(__file__).parent.parent / "examples" / "warehouses"


def facility_location(nonzeros: int) -> milpkit.Instance:
    sizes = {"facilities": 250, "customers": nonzeros // 1000}
    return milpkit.library_show("facility-location").build(sizes)


SHAPES = {"long rows": long_rows, "short rows": facility_location}


def embedding(embedder: str, shape: str, nonzeros: int) -> tuple[float, float]:
    instance, embed = SHAPES[shape](nonzeros), milpkit.Toolkit(embedder).load_embedder().embed
    return seconds(lambda: embed(instance)), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def reading(shape: str, nonzeros: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mps")
        milpkit.write(SHAPES[shape](nonzeros), path)
        return seconds(partial(highs_read, path)), seconds(partial(milpkit.read, path))


def command_seconds(*arguments: str) -> float:
    """The best of three, of which the first may build the index."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nonzeros", type=int, nargs="*", default=[1_000_000])
    parser.add_argument("--embedder", default="gnn-clip")
    arguments = parser.parse_args()
    for nonzeros in arguments.nonzeros:
        for shape in SHAPES:
            highs, ours = in_fresh_process(reading, shape, nonzeros)
            spent, megabytes = in_fresh_process(embedding, arguments.embedder, shape, nonzeros)
            print(
                f"{nonzeros:,} nonzeros, {shape}: {spent:.2f} s and {megabytes:.0f} MB; {spent / highs:.1f}x"
                f" HiGHS's {highs:.2f} s to read, {(spent + ours) / highs:.1f}x with milpkit's reading",
                flush=True,
            )
    torch = command_seconds("-c", "import torch")
    small = str(min(SMALL_FILES.iterdir()))
    retrieve = command_seconds("-m", "milpkit", "retrieve", small, "--embedder", arguments.embedder)
    print(f"retrieve: {retrieve:.2f} s; {retrieve / torch:.1f}x the {torch:.2f} s of `import torch`")


if __name__ == "__main__":
    main()
