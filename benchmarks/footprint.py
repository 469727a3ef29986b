"""Import time, peak memory, and the time that each lesson takes to run."""

import subprocess
import sys
import time
import tracemalloc
from functools import partial

from solvers import random_problem
from timing import interleaved

import course_utils as cu
from course_utils.publishing.running import run
from course_utils.resources import lessons


def main():
    python = [sys.executable, "-c"]
    bare, ours = interleaved(
        lambda: subprocess.run([*python, "pass"], check=True),
        lambda: subprocess.run([*python, "import course_utils"], check=True),
    )
    print(f"import course_utils: {ours - bare:.2f} s")

    X, t = random_problem(100_000, 100)
    table = cu.Dataset(X, t, tuple(map(str, range(100))))
    names = ["least_squares", "ridge_path", "ridge_cv", "ridge_evidence", "lasso_path", "lasso_cv"]
    calls = {name: partial(getattr(cu, name), X, t) for name in names}
    calls["leave-one-out"] = lambda: cu.ridge_cv(X, t, folds="loo")
    calls["compare"] = lambda: cu.compare(table)
    for kind in ("independent", "duplicated"):  # a duplicate rules out the Gram matrix
        for name, call in calls.items():
            tracemalloc.start()
            call()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{name:>15}, {kind} columns: NumPy allocates {peak / X.nbytes:.1f}× the input")
        X[:, 1] = X[:, 0]

    for lesson in lessons():
        start = time.perf_counter()
        run(lesson)
        print(f"{lesson.stem:>22}: {time.perf_counter() - start:4.1f} s, with the kernel's start")


if __name__ == "__main__":
    main()
