#!/usr/bin/env python3
"""Runs the cmocka programs and the Python tests, several at a time."""
import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import time
import unittest
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

TESTS = Path(__file__).resolve().parent
UNIT_TIMEOUT = 600


@dataclass
class Tally:
    passed: int = 0
    failures: list[tuple[str, str]] = field(default_factory=list)  # a test's name, and why
    skips: list[tuple[str, str]] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.passed += other.passed
        self.failures += other.failures
        self.skips += other.skips


@dataclass
class UnitProgram:
    name: str
    path: Path

    def run(self) -> Tally:
        try:
            result = subprocess.run(
                [self.path], cwd=TESTS.parent, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "STDOUT"}, text=True,
                errors="replace", timeout=UNIT_TIMEOUT)
        except (OSError, subprocess.TimeoutExpired) as error:
            return Tally(failures=[(self.name, str(error))])
        tally = Tally()
        for output, verdict, name in re.findall(
                r"^\[ RUN +\][^\n]*\n(.*?)^\[ +(OK|FAILED|SKIPPED) +\] ([^\n]*)",
                result.stdout, re.MULTILINE | re.DOTALL):
            if verdict == "OK":
                tally.passed += 1
            else:
                outcomes = tally.failures if verdict == "FAILED" else tally.skips
                outcomes.append((f"{self.name}.{name}", output or name))
        # A leak is reported after the last test has passed, and a crash gives no verdict at all.
        if not tally.failures and (result.returncode or tally == Tally()):
            tally.failures.append((self.name, f"{result.stdout}exit status {result.returncode}"))
        return tally


class Recorder(unittest.TestResult):
    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed += 1


@dataclass
class PythonTests:
    name: str
    tests: list[unittest.TestCase]

    def run(self) -> Tally:
        result = Recorder()
        unittest.TestSuite(self.tests).run(result)
        failures = result.failures + result.errors + result.expectedFailures
        failures += [(test, "expected to fail") for test in result.unexpectedSuccesses]
        return Tally(result.passed, [(test.id(), why) for test, why in failures],
                     [(test.id(), why) for test, why in result.skipped])


Job = UnitProgram | PythonTests
JOBS: list[Job] = []  # workers inherit it, as a test cannot always be pickled


def run_job(index: int) -> tuple[Tally, float]:
    start = time.monotonic()
    return JOBS[index].run(), time.monotonic() - start


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def find_jobs(build: Path, words: list[str], unwanted: list[str]) -> list[Job]:
    def chosen(name: str) -> bool:
        return (any(word in name for word in words or [""])
                and not any(word in name for word in unwanted))

    groups: dict[str, list[unittest.TestCase]] = {}
    for test in flatten(unittest.defaultTestLoader.discover(str(TESTS))):
        if chosen(test.id()):
            shares_fixture = any("setUpClass" in vars(base) for base in type(test).__mro__
                                 if base is not unittest.TestCase)
            name = test.id().rpartition(".")[0] if shares_fixture else test.id()
            groups.setdefault(name, []).append(test)
    programs = [UnitProgram(f"unit.{source.stem}", build / "tests" / "unit" / source.stem)
                for source in sorted(TESTS.glob("unit/test_*.c"))]
    return [*(program for program in programs if chosen(program.name)),
            *(PythonTests(name, tests) for name, tests in groups.items())]


def run_jobs(workers: int, verbose: bool) -> Tally:
    total = Tally()
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        jobs = {pool.submit(run_job, index): job for index, job in enumerate(JOBS)}
        for future in as_completed(jobs):
            tally, seconds = future.result()
            total.add(tally)
            for name, why in tally.failures:
                print(f"\nFAILED {name}\n{why.rstrip()}", flush=True)
            if verbose:
                print(f"{seconds:6.2f} s  {jobs[future].name}", flush=True)
            elif not tally.failures:
                print(".", end="", flush=True)
    print()
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the tests whose name has one of these")
    parser.add_argument("-x", "--except", dest="unwanted", action="append", default=[],
                        metavar="WORD", help="leave out the tests whose name has this")
    parser.add_argument("-b", "--build", type=Path, default=TESTS.parent / "build")
    parser.add_argument("-j", "--jobs", type=int, default=2 * len(os.sched_getaffinity(0)),
                        help="default: two a core, as tests spend much of their time waiting")
    parser.add_argument("-v", "--verbose", action="store_true", help="name and time each test")
    options = parser.parse_args()

    build = options.build.resolve()
    os.environ.setdefault("BACKPORTD", str(build / "backportd"))
    JOBS.extend(find_jobs(build, options.words, options.unwanted))
    if not JOBS:
        parser.error("no test has such a name")
    total = run_jobs(options.jobs, options.verbose)
    for why, count in Counter(why.strip() for _, why in total.skips).items():
        print(f"{count} skipped: {why}")
    for name, _ in total.failures:
        print(f"failed: {name}")
    print(f"{total.passed} passed, {len(total.failures)} failed")
    return 1 if total.failures else 0


if __name__ == "__main__":
    sys.exit(main())
