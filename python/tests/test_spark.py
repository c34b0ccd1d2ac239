"""The job in Spark's local mode, which needs Java."""

import json
import os
import random
import sys
from collections import Counter

import crossread
import crossread.spark
import pyarrow
import pyarrow.parquet
import pytest
from conftest import invent, printed
from crossread import _native
from crossread.spark import _tasks
from crossread.spark.__main__ import main
from crossread.spark._job import _shuffling
from crossread.spark._rows import lines as lines_of
from crossread.spark._rows import open_folders
from crossread.spark._sets import connected
from crossread.spark._stages import Stages
from pyspark.sql import SparkSession


@pytest.fixture(scope="module")
def spark():
    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.files.maxPartitionBytes": "100k",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "37",
    }
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        yield session


def without_close_calls(comparison):
    """Only the command, which holds the whole pile, names them."""
    links = [link | {"rival": None, "why": link["why"].split("; a close call")[0]} for link in comparison["links"]]
    return comparison | {"links": links}


def by_first_report(comparisons):
    return {comparison["reports"][0]["id"]: without_close_calls(comparison) for comparison in comparisons}


def test_it_gives_the_commands_events_and_sets_bad_rows_aside(spark, pile, tmp_path):
    lines = pile.read_bytes().splitlines()
    random.Random(1).shuffle(lines)
    more = [
        '{"id": "legacy", "text": "Zoë Müller died in a café fire."}'.encode("cp1252"),
        b'{"id": "doubt", "text": "A bus overturned, killing two.", "published": "03/04/2021"}',
    ]
    bad = [b'{"id": "cut", "text": "Nine d', b'{"id": "untold"}', b"", lines[0]]
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.jsonl").write_bytes(b"\r\n".join(lines[:90] + bad))
    (tmp_path / "in" / "b.jsonl").write_bytes(b"\n".join(lines[90:] + more))
    (tmp_path / "clean.jsonl").write_bytes(b"\n".join(lines + more).decode(errors="replace").encode())
    reports = spark.read.text(str(tmp_path / "in"))
    assert reports.rdd.getNumPartitions() > 1

    result = crossread.spark.stories(reports, str(tmp_path / "out"), partitions=5)

    events, expected = result.events.collect(), printed("stories", tmp_path / "clean.jsonl")
    assert 10 < len(events) == len(expected) < len(lines)
    assert by_first_report(json.loads(event.comparison) for event in events) == by_first_report(expected)
    for event in events:
        comparison = crossread.Comparison.from_json(event.comparison)
        assert event.reports == [reading.id for reading in comparison.reports]
        assert (event.event, event.part, event.parts, event.cut) == (min(event.reports), 1, 1, False)
        killed = comparison.record.killed
        assert (event.record.kind, event.record.blamed) == (comparison.record.kind, comparison.record.blamed)
        assert (event.record.killed and event.record.killed.best) == (killed and killed.best)
    errors = sorted(result.errors.collect(), key=lambda error: error.cause)
    assert [(error.cause[:11], error.id, error.skipped) for error in errors] == [
        ("another row", json.loads(lines[0])["id"], True),
        ('has no "tex', None, True),
        ("is not UTF-", "legacy", False),
        ("left undate", "doubt", False),
        ("not valid J", None, True),
    ]
    assert errors[-1].row == bad[0].decode() and errors[-1].file.endswith("a.jsonl")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["errors", "events"]
    with pytest.raises(FileExistsError):
        crossread.spark.stories(reports, str(tmp_path / "out"))


def test_the_program_takes_parquet_and_divides_a_huge_story(spark, tmp_path):
    rows = map(json.loads, invent(tmp_path / "one.jsonl", 40, "--one-event").read_text().splitlines())
    rows = [{"id": row["id"], "english": row["text"], "date": row["published"]} for row in rows]
    odd = [{"id": None, "english": "A miner drowned."}, {"id": "blank", "english": None}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows + odd), tmp_path / "in.parquet")
    limits = ["--largest-set", "25", "--largest-event", "10"]

    assert main([str(tmp_path / "in.parquet"), "-o", str(tmp_path / "out"), "--text-column", "english", *limits]) == 3

    events = pyarrow.parquet.read_table(tmp_path / "out" / "events").to_pylist()
    placed = Counter(id for event in events for id in event["reports"])
    assert len(placed) == placed.total() == 41 and placed.keys() > {row["id"] for row in rows}
    assert max(len(event["reports"]) for event in events) <= 10
    assert {event["cut"] for event in events} == {True, False}
    parts = Counter(event["event"] for event in events)
    assert max(parts.values()) > 1 and all(event["parts"] == parts[event["event"]] for event in events)
    assert main([str(tmp_path / "absent"), "-o", str(tmp_path / "none")]) == 2


def reports_of(frame):
    rows = lines_of(frame, None).collect()
    merged = [_tasks._merged(row.line and bytes(row.line), row.cells and bytes(row.cells)) for row in rows]
    return sorted(map(json.loads, merged), key=lambda report: report["id"])


@pytest.mark.parametrize("form", ["json", "parquet"])
def test_folders_are_read_at_any_depth_with_the_columns_in_their_names(spark, tmp_path, form):
    rows = spark.createDataFrame(
        [("a", "Nine died.", "Post: A+B 100%"), ("b", "Ten died.", None)], ["id", "text", "outlet"]
    )
    rows.where("id = 'a'").write.partitionBy("outlet").format(form).save(str(tmp_path / "spring"))
    rows.where("id = 'b'").drop("outlet").write.format(form).save(str(tmp_path / "summer" / "late"))
    assert reports_of(open_folders(spark, [str(tmp_path)], None)) == [row.asDict() for row in rows.collect()]


def test_a_join_is_taken_and_its_days_do_not_move_with_the_session(spark, tmp_path):
    spark.sql("select 'a' id, 'Nine died.' text").write.parquet(str(tmp_path / "texts"))
    spark.sql("select 'a' id, timestamp'2021-03-04 23:30:00Z' published").write.parquet(str(tmp_path / "dates"))
    texts, dates = (spark.read.parquet(str(tmp_path / name)) for name in ["texts", "dates"])
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    found = reports_of(texts.join(dates, texts.id == dates.id))
    spark.conf.unset("spark.sql.session.timeZone")
    assert found == [{"id": "a", "text": "Nine died.", "published": "2021-03-04T23:30:00.000Z"}]


def test_a_round_up_is_split_on_request():
    text = "A bomb killed six people in Lima on Monday. In Cusco, gunmen shot dead two guards."
    row = ("", json.dumps({"id": "day", "text": text}).encode(), None)
    assert [filed[0] for filed in _tasks.file(iter([row]), {}, [], True)] == ["day", "day#2"]
    assert [filed[0] for filed in _tasks.file(iter([row]), {}, [], False)] == ["day"]


def test_partitions_hold_for_every_shuffle_of_the_job_alone(spark):
    def tasks():
        return spark.range(99).selectExpr("id % 7").distinct().rdd.getNumPartitions()

    with _shuffling(spark, 5):
        assert tasks() == 5
    assert tasks() <= 3


def test_a_chain_and_a_star_are_each_one_set(spark, tmp_path):
    sets = [range(0, 12), range(100, 140), range(200, 202)]
    pairs = [(n, n + 1) for n in sets[0][:-1]] + [(n, 100) for n in sets[1][1:]] + [(200, 201)]
    found = {}
    for row in connected(spark.createDataFrame(pairs, "a long, b long"), Stages(str(tmp_path))).collect():
        found.setdefault(row["set"], []).append(row.node)
    assert sorted(map(sorted, found.values())) == list(map(list, sets))


@pytest.mark.parametrize("size", [3, 8, 41])
def test_partitions_and_batches_lose_no_pair_and_add_none(pile, size, monkeypatch):
    filed = list(_tasks.file((("", line, None) for line in pile.read_bytes().splitlines()[:40]), {}, [], False))
    postings = sorted((key, row[1], row[0], node, row[3]) for node, row in enumerate(filed) for key in row[2])
    # A posting's place serves as its node, so that a pair that several keys find cannot hide a loss.
    postings = [(*posting[:3], n, posting[4], n // size) for n, posting in enumerate(postings)]
    whole = _native.related_neighbours([row[0] for row in postings], [row[4] for row in postings])
    monkeypatch.setattr(_tasks, "_POSTINGS_AT_ONCE", 7)

    rows = [row for at in range(0, len(postings), size) for row in _tasks.pair(iter(postings[at : at + size]))]
    across = list(_tasks.pair_ends(iter(sorted(row[2:] for row in rows if row[0] is None))))

    assert across and sorted([row[:2] for row in rows if row[0] is not None] + across) == sorted(whole)


def test_a_fault_in_one_event_costs_only_that_event(monkeypatch):
    def story(readings):
        if b"bad" in readings:
            raise RuntimeError("a fault")
        return ["b"], "{}", "{}"

    monkeypatch.setattr(_native, "story", story)
    rows = _tasks.reconcile(iter([("a", 1, 1, False, "a", b"bad"), ("b", 1, 1, False, "b", b"good")]))
    assert [(row[4], row[7]) for row in rows] == [(["a"], "a fault"), (["b"], None)]
