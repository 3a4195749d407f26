"""Prints the table of benchmarks, and exits with 1 if a bar was missed."""
import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import fleet, git, shapes, size, vendored
from bench.measure import Row, line


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("names", nargs="*",
                        help="size, vendored, shapes, fleet, soak, plan or mirror")
    parser.add_argument("--scale", type=float, default=1, help="the bars are set for 1")
    parser.add_argument("--baseline", type=Path, required=True, help="baseline.c, compiled")
    options = parser.parse_args()

    benchmarks: dict[str, Callable[[float], Iterator[Row]]] = {
        "size": lambda scale: size.run(scale, options.baseline),
        "vendored": lambda scale: vendored.run(scale, options.baseline),
        "shapes": shapes.run, "fleet": fleet.run_fleet, "soak": fleet.run_soak,
        "plan": lambda _: git.run_plan(), "mirror": git.run_mirror}
    if unknown := set(options.names) - benchmarks.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    missed = False
    print(line("Measure", "Result", "At most"), line("---", "---", "---"), sep="\n", flush=True)
    for name in options.names or benchmarks:
        for row in benchmarks[name](options.scale):
            print(row, flush=True)
            missed |= row.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
