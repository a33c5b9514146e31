"""Microseconds per training step: our real trainer beside its peers, interleaved in one run.

    python -m benchmarks.speed [WORKLOAD ...] [--rounds 5] [--seconds 0.4] [--avx2] [--quick]

Needs the `peers` extra. We run with default settings; each peer gets its better thread count.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, sleep

from threadpoolctl import threadpool_info

from benchmarks import peers
from benchmarks.workloads import UNTUNED, WORKLOADS, Workload
from engine.data.dataset import load_dataset

PEERS = ("PyTorch", "JAX", "scikit-learn", "products")
AVX2 = {
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}
"""The libraries read these as they load."""


def measure(work: Workload, folder: Path, options: argparse.Namespace) -> dict[str, float]:
    project = work.project(folder)
    dataset = load_dataset(project.data)
    contenders = [
        ("ours", peers.ours(project, dataset, None)),
        ("JAX", peers.jitted(work, dataset)),
    ]
    for threads in (1, 2):
        contenders.append(("PyTorch", peers.pytorch(work, dataset, threads)))
        if options.quick:
            continue
        contenders.append(("products", peers.products(project, dataset, threads)))
        if contender := peers.scikit_learn(work, dataset, threads):
            contenders.append(("scikit-learn", contender))
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(options.rounds + 1):
        for (_, contender), taken in zip(contenders, times, strict=True):
            sleep(0.15)  # the last one's threads spin for a while
            started = perf_counter()
            steps = contender(options.seconds)
            taken.append((perf_counter() - started) / steps * 1e6)
    best: dict[str, float] = {}
    for (name, _), taken in zip(contenders, times, strict=True):
        median = statistics.median(taken[1:])  # the first round warms up and compiles
        best[name] = min(median, best.get(name, median))
    return best


def late_steps(folder: Path) -> None:
    """Dead units make denormal numbers, which would slow a long run."""
    project = WORKLOADS["tabular"].project(folder, lr=0.03, dropout=0)
    dataset = load_dataset(project.data)
    old, steps = peers.ours(project, dataset, None), 0
    while steps < 100_000:
        steps += old(1)
    ratios = [old(0.2) / peers.ours(project, dataset, None)(0.2) for _ in range(9)]
    print(f"\nSpeed after 100,000 steps over a new run: {statistics.median(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=", ".join(WORKLOADS | UNTUNED))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.4)
    parser.add_argument("--avx2", action="store_true", help="keep every library from AVX-512")
    parser.add_argument("--quick", action="store_true", help="against PyTorch and JAX alone")
    options = parser.parse_args()
    if options.avx2 and not AVX2.items() <= os.environ.items():
        again = [sys.executable, "-m", "benchmarks.speed", *sys.argv[1:]]
        sys.exit(subprocess.call(again, env=os.environ | AVX2))
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(f"OpenBLAS's kernel: {', '.join(kernels)}\n")
    print("| Workload | Ours | " + " | ".join(PEERS) + " |\n" + "|---" * (len(PEERS) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.workloads or WORKLOADS | UNTUNED:
            best = measure((WORKLOADS | UNTUNED)[name], Path(folder), options)
            cells = [
                f"{best[p]:,.0f} ({best[p] / best['ours']:.2f}×)" if p in best else ""
                for p in PEERS
            ]
            print(f"| {name} | {best['ours']:,.0f} | " + " | ".join(cells) + " |", flush=True)
        if not options.workloads:
            late_steps(Path(folder))


if __name__ == "__main__":
    main()
