"""Usage: python -m benchmarks.unseen_worlds FOLDER SEED [--export]"""

import argparse
from pathlib import Path

from . import write_export, write_world


def main() -> None:
    parser = argparse.ArgumentParser(description="Write invented tables and an exam about them.")
    parser.add_argument("folder", type=Path, help="receives tables/ and exam.jsonl")
    parser.add_argument("seed", type=int, help="the same seed gives the same files")
    parser.add_argument("--export", action="store_true", help="write a business database export")
    args = parser.parse_args()
    try:
        (write_export if args.export else write_world)(args.folder, args.seed)
    except OSError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
