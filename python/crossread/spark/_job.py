"""The job: the four steps of `stories`, with Spark holding the pile between them. Nothing is collected."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from .. import _native
from . import _tasks
from ._rows import lines
from ._sets import connected
from ._stages import Stages, apply

LARGEST_SET = 500_000
LARGEST_EVENT = 5_000

_ESTIMATE = "struct<low: bigint, best: bigint, high: bigint, bound: string, reports: int, sources: int, why: string>"
_RECORD = (
    f"killed {_ESTIMATE}, wounded {_ESTIMATE}, missing {_ESTIMATE}, attackers_killed {_ESTIMATE}, "
    "date string, place string, claimed_by string, location struct<name: string, level: string, country: string, "
    "country_code: string, division: string, latitude: double, longitude: double, district: string>, "
    "kind string, weapon string, target string, suicide boolean, blamed string, date_end string, "
    "actors array<struct<name: string, actor_type: string, role: string, suspected: boolean>>, "
    "vicinity struct<relation: string, words: string, kilometres: double>"
)


@dataclass(frozen=True)
class Result:
    """The two tables that the job wrote."""

    events: DataFrame
    errors: DataFrame


def stories(
    reports: DataFrame,
    output: str,
    *,
    partitions: int | None = None,
    largest_set: int = LARGEST_SET,
    largest_event: int = LARGEST_EVENT,
    lexicon: Sequence[str] = (),
    incidents: bool = False,
    **options: str,
) -> Result:
    """Sorts a pile into events, reconciles each, and writes `events` and `errors` under `output`, a new folder.

    `reports` has a report in each row, or is JSON Lines as `spark.read.text` gives them. `options` are those of
    `crossread.load`, such as `text_column`. `lexicon` lists files that every executor can open. With `incidents`,
    each incident of a round-up is a report too.
    """
    spark, output = reports.sparkSession, output.rstrip("/")
    if min(1 if partitions is None else partitions, largest_set, largest_event) < 1:
        raise ValueError("partitions, largest_set and largest_event must be 1 or more")
    lexicon = [lexicon] if isinstance(lexicon, str) else lexicon
    _native.file_rows([], options, _native.Reader([], []), False)  # Refuses a bad option before the cluster works.
    folder = _Folder(spark, output)
    if folder.exists():
        raise FileExistsError(f"{output} exists already, and is left as it is")
    stages = Stages(f"{output}/_work")

    with _shuffling(spark, partitions) as partitions:
        read = partial(_tasks.file, options=options, lexicons=lexicon, incidents=incidents)
        filed, errors = _file(lines(reports, options.get("text_column")), read, stages, partitions)
        pairs = _pairs(filed, stages, partitions)
        placed = _place(filed, pairs, stages, partitions, largest_set, largest_event)
        members = placed.join(filed, "node").select("event", "part", "parts", "cut", "id", "reading")
        members = members.repartition(partitions, "event", "part").sortWithinPartitions("event", "part")
        events = stages.keep("events", apply(members, _tasks.reconcile, _tasks.RECONCILED))

        faults = events.where("cause is not null").select(F.explode("reports").alias("id"), "cause")
        errors.unionByName(faults.withColumn("skipped", F.lit(True)), True).write.parquet(f"{output}/errors")
        events = events.where("cause is null").drop("cause").withColumn("record", F.from_json("record", _RECORD))
        events.write.parquet(f"{output}/events")
    _Folder(spark, stages.folder).remove()
    return Result(spark.read.parquet(f"{output}/events"), spark.read.parquet(f"{output}/errors"))


class _Folder:
    """A folder on any file system that Spark can reach."""

    def __init__(self, spark: SparkSession, path: str) -> None:
        # PySpark has no public way to Hadoop's file systems.
        self._path = spark._jvm.org.apache.hadoop.fs.Path(path)  # type: ignore[union-attr]
        self._files = self._path.getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())

    def exists(self) -> bool:
        return bool(self._files.exists(self._path))

    def remove(self) -> None:
        self._files.delete(self._path, True)


@contextmanager
def _shuffling(spark: SparkSession, partitions: int | None) -> Iterator[int]:
    """Has every shuffle make so many partitions while the job runs, and gives their number."""
    key = "spark.sql.shuffle.partitions"
    wanted = {key: str(partitions), "spark.sql.adaptive.coalescePartitions.enabled": "false"} if partitions else {}
    before = {name: str(spark.conf.get(name)) for name in wanted}
    try:
        for name, value in wanted.items():
            spark.conf.set(name, value)
        yield int(spark.conf.get(key) or 200)
    finally:
        for name, value in before.items():
            spark.conf.set(name, value)


def _file(
    rows: DataFrame, read: Callable[[Iterator[_tasks.Row]], Iterator[_tasks.Row]], stages: Stages, partitions: int
) -> tuple[DataFrame, DataFrame]:
    """Reads every row. Gives the reports, each under a number called its node, and the errors."""
    # One gzipped file, or a few small ones, would be read by one task.
    rows = rows.repartition(partitions) if rows.rdd.getNumPartitions() < partitions else rows
    rows = apply(rows, read, _tasks.FILED)
    rows = stages.keep("readings", rows.withColumn("node", F.monotonically_increasing_id()))
    filed = rows.where("cause is null")
    # A pile has no order, so of rows that share an id the digest chooses, and chooses alike in every run.
    first = F.min(F.struct("digest", "node"))["node"].alias("first")
    shared = filed.groupBy("id").agg(first, F.count("*").alias("rows")).where("rows > 1")
    repeats = stages.keep("repeats", filed.join(shared, "id").where("node != first").select("node", "id", "file"))
    errors = rows.where("cause is not null").select("id", "file", "row", "cause", "skipped")
    refused = repeats.select(
        "id", "file", F.lit("another row has this id").alias("cause"), F.lit(True).alias("skipped")
    )
    return filed.join(repeats.select("node"), "node", "left_anti"), errors.unionByName(refused, True)


def _pairs(filed: DataFrame, stages: Stages, partitions: int) -> DataFrame:
    """The related pairs (a, b). Postings are parted by range, so that a key that most reports have is spread too."""
    order = ["key", "rank", "id"]
    postings = filed.select(F.explode("keys").alias("key"), "rank", "id", "node", "profile")
    postings = postings.repartitionByRange(partitions, *order).sortWithinPartitions(*order)
    postings = postings.withColumn("partition", F.spark_partition_id().cast("long"))
    paired = stages.keep("paired", apply(postings, _tasks.pair, _tasks.PAIRED))
    ends = paired.where("key is not null").drop("a", "b").repartition("key").sortWithinPartitions(*order)
    across = apply(ends, _tasks.pair_ends, _tasks.PAIRS)
    return stages.keep("pairs", paired.where("key is null").select("a", "b").union(across).distinct())


def _place(
    filed: DataFrame, pairs: DataFrame, stages: Stages, partitions: int, largest_set: int, largest_event: int
) -> DataFrame:
    """Each node's event. A connected set goes to one task, unless it is so large that it must be cut by time."""
    nodes = filed.select("node", "rank", "id").join(connected(pairs, stages), "node", "left")
    nodes = nodes.withColumn("set", F.coalesce("set", "node"))
    position = F.row_number().over(Window.partitionBy("set").orderBy("rank", "id")) - 1
    pieces = stages.keep("pieces", nodes.select("node", "set", F.floor(position / largest_set).alias("piece")))

    piece_of = pieces.select("node", "piece")
    severed = pairs.join(piece_of.toDF("a", "x"), "a").join(piece_of.toDF("b", "y"), "b").where("x != y")
    cut = severed.select(F.explode(F.array("a", "b")).alias("node"), F.lit(True).alias("cut")).distinct()
    partners = pairs.groupBy(F.col("a").alias("node")).agg(F.collect_list("b").alias("partners"))
    members = filed.join(pieces, "node").join(partners, "node", "left").join(cut, "node", "left")
    members = members.repartition(partitions, "set", "piece").sortWithinPartitions("set", "piece", "rank", "id")
    members = members.select("set", "piece", "node", "id", "profile", "partners", "cut")
    return stages.keep("placed", apply(members, partial(_tasks.place, largest_event=largest_event), _tasks.PLACED))
