"""Sorts a pile of reports into events on a Spark cluster, and reconciles each.

Exit status: 0 done; 2 nothing could be done; 3 done, but some rows were skipped (see OUTPUT/errors).
"""

import argparse
import sys
from collections.abc import Sequence

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

from ._job import LARGEST_EVENT, LARGEST_SET, stories
from ._rows import open_folders

_COLUMNS = ("text", "id", "title", "outlet", "date", "url")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="crossread-spark", description=__doc__, argument_default=argparse.SUPPRESS)
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="files or folders of reports")
    add("-o", "--output", required=True, help="a new folder for the tables `events` and `errors`")
    add("--from", dest="form", choices=["parquet", "jsonl"], help="the inputs' format [default: by their files' names]")
    add("--partitions", type=int, metavar="N", help="tasks in each step [default: spark.sql.shuffle.partitions]")
    add("--largest-set", type=int, metavar="N", help=f"reports that one task sorts into events [{LARGEST_SET}]")
    add("--largest-event", type=int, metavar="N", help=f"reports that are reconciled together [{LARGEST_EVENT}]")
    add("--lexicon", action="append", metavar="FILE", help="more words, in a file that every executor can open")
    add("--incidents", action="store_true", help="also take each incident of a round-up as a report")
    for column in _COLUMNS:
        add(f"--{column}-column", metavar="NAME", help=f"the column that holds the {column}")
    add("--date-order", choices=["dmy", "mdy"], help="whether 03/04/2021 has the day or the month first")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    inputs, output, form = options.pop("inputs"), options.pop("output"), options.pop("form", None)
    spark = SparkSession.builder.appName("crossread").getOrCreate()
    try:
        result = stories(open_folders(spark, inputs, form), output, **options)
    except (AnalysisException, FileExistsError, ValueError) as error:
        print(f"crossread-spark: {error}", file=sys.stderr)
        return 2
    events, skipped = result.events.where("part = 1").count(), result.errors.where("skipped").count()
    print(f"{events} events are in {output}/events; {skipped} skipped rows are in {output}/errors", file=sys.stderr)
    return 2 if not events else 3 if skipped else 0


if __name__ == "__main__":
    sys.exit(main())
