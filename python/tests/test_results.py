import dataclasses
import pathlib
import pickle
import re
import subprocess
import sys
from html.parser import HTMLParser

import crossread
import pandas
import polars
import pytest
from conftest import DRAFT, EXPORT, FIRE, command
from crossread import model


def test_spans_slice_python_strings():
    reading = crossread.read("🕯 “Zoë” wrote it. At least 12 people died, police chief Ana Ruiz said.")
    [figure] = reading.figures
    assert reading.text[figure.span] == "At least 12 people"
    assert [reading.text[span] for span in reading.attributions[figure.attribution].cue] == ["said"]


def as_json(value, like):
    """Typed objects as plain data, with the keys of `like`."""
    if isinstance(value, slice):
        return [value.start, value.stop]
    if isinstance(value, list):
        return [as_json(item, other) for item, other in zip(value, like, strict=True)]
    assert not isinstance(value, dict)
    return {key: as_json(getattr(value, key), like[key]) for key in like} if isinstance(like, dict) else value


def test_every_field_of_the_json_is_an_attribute():
    for result in [*crossread.stories([FIRE, EXPORT]), crossread.check(DRAFT, FIRE)]:
        assert as_json(result, result.to_dict()) == result.to_dict()


def test_the_types_are_generated_from_the_json_schema():
    script = pathlib.Path(__file__).parents[2] / "scripts/build_python_model.py"
    made = subprocess.check_output([sys.executable, script], input=command("print", "json-schema"), text=True)
    assert made == pathlib.Path(model.__file__).read_text()


def test_objects_are_ordinary():
    comparison = crossread.compare(FIRE)
    assert "findings" in dir(comparison) and dataclasses.asdict(comparison.record)["killed"]["best"]
    with pytest.raises(AttributeError):
        comparison.finding  # noqa: B018
    with pytest.raises(KeyError):
        comparison.report("absent")
    with pytest.raises(ValueError):
        crossread.Comparison.from_json("{}")
    assert "CONFLICTS" in str(comparison) and "reports=4" in repr(comparison)


def test_results_survive_pickling():
    for result in [crossread.read(FIRE), crossread.stories(EXPORT), crossread.check(DRAFT, FIRE)]:
        again = pickle.loads(pickle.dumps(result))
        assert again == result and type(again) is type(result) and str(again) == str(result)


@pytest.mark.parametrize("library", [pandas, polars])
def test_tables_become_frames_with_unknown_as_null(library):
    events = crossread.stories(EXPORT)
    unknown = sum(event.record.missing is None for event in events)
    for table in events.rows(), events.columns():
        missing = library.DataFrame(table)["missing"]
        assert 0 < unknown == (missing.isna() if library is pandas else missing.is_null()).sum() < len(events)
    assert list(library.DataFrame(events[:0].columns()).columns) == list(events.columns())


def test_a_late_fraction_is_not_rounded_by_polars():
    readings = crossread.read(["Nine people died."] * 101 + ["The road is 2.5 km long."])
    assert polars.DataFrame(readings.columns())["value"][-1] == 2.5
    assert polars.DataFrame(readings.rows())["value"][-1] == 2.5


def test_wrong_choices_are_value_errors(tmp_path):
    events = crossread.stories(EXPORT)
    for wrong in [{"table": "people"}, {"scheme": "unheardof"}, {"table": "events", "scheme": "ucdp"}]:
        with pytest.raises(ValueError):
            events.rows(**wrong)
    with pytest.raises(ValueError, match=".doc"):
        events.save(tmp_path / "events.doc")
    assert not list(tmp_path.iterdir())


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_a_notebook_gets_a_sandboxed_page_in_which_reports_stay_text():
    hostile = 'Nine died. "></iframe><img src=x onerror=alert(1)> &lt;img&gt;'
    for result in crossread.compare([hostile]), crossread.stories([hostile]), crossread.check(hostile, hostile):
        [_, (tag, frame)] = Tags(result._repr_html_()).found
        assert (tag, frame["sandbox"]) == ("iframe", "allow-scripts")
        assert re.sub("<base [^>]*>", "", frame["srcdoc"], count=1) == result.to_html() != frame["srcdoc"]
        assert "img" not in dict(Tags(frame["srcdoc"]).found)


def test_the_account_and_the_points_point_into_the_reports():
    fire = crossread.compare(["A fire in Dunmere killed 19 people on Tuesday, police said.", "Nineteen people died."])
    assert "19 people" in fire.account[0].text and "19 people" in map(fire.words, fire.account[0].evidence)
    assert fire.words(fire.points[0]).startswith("A fire in Dunmere")
    assert fire.account_text().startswith(f"{fire.account[0].text} [1]")
