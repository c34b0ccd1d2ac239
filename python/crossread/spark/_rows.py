"""From folders and data frames to lines of JSON, which are then taken exactly as the command takes them."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import BinaryType, DataType, StringType

# A timestamp is an instant, which the session's own zone could move to another day.
_JSON = {"ignoreNullFields": "false", "timeZone": "UTC"}


def open_folders(spark: SparkSession, inputs: Sequence[str], form: str | None) -> DataFrame:
    """Every file at any depth. A folder named `outlet=Post` gives its rows that column."""
    reader = spark.read.options(recursiveFileLookup=True, mergeSchema=True)
    reports = reader.text(list(inputs))
    files = reports.inputFiles()
    if form == "parquet" or (form is None and any(".parq" in file[-12:] for file in files)):
        reports = reader.parquet(*inputs)
    # Spark finds such columns only where it does not look into other folders.
    for name in sorted({name for file in files for name in re.findall(r"/([\w%]+)=[^/]*(?=/)", file)}):
        if unquote(name) not in reports.columns:
            value = _unescaped(_unescaped(F.regexp_extract(F.input_file_name(), f"/{name}=([^/]*)/", 1)))
            reports = reports.withColumn(unquote(name), F.when(~value.isin("", "__HIVE_DEFAULT_PARTITION__"), value))
    return reports


def _unescaped(text: Column) -> Column:
    return F.coalesce(F.try_url_decode(F.replace(text, F.lit("+"), F.lit("%2B"))), text)


def lines(reports: DataFrame, text_column: str | None) -> DataFrame:
    """Each row as (file, line, cells): the line of JSON in a first column `value`, and the other columns as JSON."""
    # After a join, two columns may have one name.
    numbered = reports.toDF(*(f"c{number}" for number in range(len(reports.columns))))
    found: dict[str, list[tuple[Column, DataType]]] = {}
    for own, field in zip(numbered.columns, reports.schema, strict=True):
        is_binary = field.dataType == BinaryType()
        cell = (F.col(own).cast("string"), StringType()) if is_binary else (F.col(own), field.dataType)
        found.setdefault(field.name, []).append(cell)
    columns = {name: F.coalesce(*(cell for cell, kind in same if kind == same[0][1])) for name, same in found.items()}
    has_lines = reports.columns[0] == "value" and found["value"][0][1] == StringType() and text_column != "value"
    line = columns.pop("value") if has_lines else F.lit(None)
    cells = (
        F.to_json(F.struct(*(cell.alias(name) for name, cell in columns.items())), _JSON) if columns else F.lit(None)
    )
    both = [line.cast("binary").alias("line"), cells.cast("binary").alias("cells")]
    try:
        rows = numbered.select(F.input_file_name().alias("file"), *both)
    except AnalysisException:  # A row that was joined from two sources has no one file.
        rows = numbered.select(F.lit("").alias("file"), *both)
    return rows.where(F.col("line").isNull() | F.col("line").cast("string").rlike(r"\S"))
