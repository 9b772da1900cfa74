"""Train the expert's networks by self-play. With no options it makes the shipped weights, bit for bit."""

import argparse
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event, Lock

from tqdm import tqdm

from dojin_learn._base.files import write_atomically
from dojin_learn._expert import network

from . import lessons, native


def train_all(seed: int, length: float) -> dict[str, list[int]]:
    # Networks that begin with the same courses share them, and a stage comes after the one that it needs.
    begun = (courses[: at + 1] for courses in lessons.NETWORKS.values() for at in range(len(courses)))
    stages = sorted(dict.fromkeys(begun), key=len)
    turns = sum(courses[-1].turns for courses in stages)
    native.library()  # compiled once, before the threads need it
    lock, stopped = Lock(), Event()
    # The C code runs without Python's lock. Each course has its own seed, so threads change no result.
    with (
        tqdm(total=round(turns * length), unit="turn", unit_scale=True) as bar,
        ThreadPoolExecutor(2) as pool,
    ):

        def report(turns: int) -> None:
            if stopped.is_set():
                raise KeyboardInterrupt
            with lock:
                bar.update(turns)

        def taught(course: lessons.Course, start: Future[list[int]] | None) -> list[int]:
            shortened = course._replace(turns=round(course.turns * length))
            return lessons.train(shortened, seed, report, start.result() if start else None)

        try:
            runs: dict[tuple[lessons.Course, ...], Future[list[int]]] = {}
            for courses in stages:
                runs[courses] = pool.submit(taught, courses[-1], runs.get(courses[:-1]))
            return {name: runs[courses].result() for name, courses in lessons.NETWORKS.items()}
        finally:
            stopped.set()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", type=float, default=1, help="times the usual number of turns")
    parser.add_argument(
        "--out", type=Path, default=native.SHIPPED, help="a folder (default: the package's own)"
    )
    args = parser.parse_args(arguments)
    if not 0 < args.length <= 1000:
        parser.error("--length must be above 0 and at most 1000")
    if not args.out.is_dir():
        parser.error(f"no such folder: {args.out}")
    for name, weights in train_all(args.seed, args.length).items():
        write_atomically(args.out / f"{name}.weights", network.encoded(weights))


if __name__ == "__main__":
    main()
