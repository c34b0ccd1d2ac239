import csv
import io
import json

import crossread
import pytest
from conftest import DRAFT, EXPORT, FIRE, command, printed


def dicts(results):
    return [result.to_dict() for result in results]


def test_read():
    assert dicts(crossread.read([FIRE, EXPORT])) == printed("read", FIRE, EXPORT)


def test_compare():
    comparison = crossread.compare(FIRE)
    assert [comparison.to_dict()] == printed("compare", FIRE)
    assert comparison.to_html() == command("compare", FIRE, "--format", "html")


@pytest.mark.parametrize("threads", [1, 3])
def test_stories(pile, threads):
    assert dicts(crossread.stories(pile, threads=threads)) == printed("stories", pile)


def test_check():
    assert [crossread.check(DRAFT, against=FIRE).to_dict()] == printed("check", DRAFT, "--against", FIRE)


def test_dicts_are_taken_as_lines_of_json(pile):
    rows = [json.loads(line) for line in pile.read_text().splitlines()]
    assert dicts(crossread.read(iter(rows))) == printed("read", pile)


@pytest.mark.parametrize("step", [crossread.load, crossread.read])
def test_reports_and_readings_stand_for_their_files(step):
    assert dicts(crossread.stories(step(EXPORT))) == printed("stories", EXPORT)


@pytest.mark.parametrize("table", ["events", "findings", "figures", "quotations", "victims", "who_says_what"])
def test_rows_are_those_of_the_csv(table):
    written = list(csv.DictReader(io.StringIO(command("stories", FIRE, EXPORT, "--table", table).lstrip("\ufeff"))))
    rows = crossread.stories([FIRE, EXPORT]).rows(table)
    assert rows and [list(row) for row in rows] == [list(row) for row in written]
    for row, line in zip(rows, written, strict=True):
        for name, value in row.items():
            assert value == (type(value)(line[name].removeprefix("'")) if line[name] else None) or value == line[name]


@pytest.mark.parametrize("name", ["events.csv", "events.md", "events.geojson", "events.html", "events.jsonl"])
def test_saved_files(tmp_path, name):
    crossread.stories(EXPORT).save(tmp_path / name)
    command("stories", EXPORT, "-o", tmp_path / f"command-{name}")
    assert (tmp_path / name).read_bytes() == (tmp_path / f"command-{name}").read_bytes()


def test_a_scheme_by_name_or_from_a_file(tmp_path):
    events, own = crossread.stories(EXPORT), tmp_path / "own.toml"
    own.write_text(command("print", "ucdp"), encoding="utf-16")
    assert events.rows(scheme=own) == events.rows(scheme="ucdp")
    events.save(tmp_path / "ucdp.csv", scheme="ucdp")
    assert (tmp_path / "ucdp.csv").read_bytes().decode() == command("stories", EXPORT, "--scheme", "ucdp")


def test_a_coders_own_actors(tmp_path):
    (tmp_path / "actors.csv").write_text("name,code,also\nJAS,1051,Boko Haram\n")
    event = crossread.compare(["Boko Haram claimed a bombing that killed nine people in Kano."])
    assert event.rows(scheme="gtd", actors=tmp_path / "actors.csv")[0]["gname"] == "JAS"


def test_a_casebook_gives_its_events_as_filed(tmp_path):
    book = tmp_path / "book.db"
    command("add", book, EXPORT)
    events = crossread.stories(book)
    assert dicts(events) == printed("stories", book)
    assert events[0].review.event == 1
    assert dicts(crossread.read(book)) == printed("read", book)
    with pytest.raises(ValueError, match="stories"):
        crossread.compare(book)
