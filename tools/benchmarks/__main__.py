"""Run the benchmarks, and print their figures as Markdown tables."""

import argparse
import os
import pkgutil
import platform
from importlib import import_module
from pathlib import Path

TOPICS = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.name[0] != "_"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)} (default: all)")
    parser.add_argument(
        "--yardstick", type=Path, help="a Python file with turns_per_second(), to compare with"
    )
    args = parser.parse_args()
    if unknown := set(args.topics) - set(TOPICS):
        parser.error(f"no such topic: {', '.join(unknown)}")
    if args.yardstick and not args.yardstick.is_file():
        parser.error(f"no such file: {args.yardstick}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    for topic in args.topics or TOPICS:
        measure = import_module(f".{topic}", __package__).measure
        print(f"\n| {topic} | Measured |\n|---|---|")
        for what, figure in measure(args.yardstick) if topic == "engine" else measure():
            print(f"| {what} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
