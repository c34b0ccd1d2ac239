"""Builds the model's objects from parsed JSON, as their annotations say."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

Builder = Callable[[Any], Any]


@cache
def field_builders(owner: type) -> dict[str, Builder]:
    return {name: _builder(kind) for name, kind in get_type_hints(owner).items() if not name.startswith("_")}


def _builder(kind: Any) -> Builder:
    if kind is slice:
        return lambda span: slice(*span)
    if get_origin(kind) is list:
        item = _builder(get_args(kind)[0])
        return lambda items: [item(value) for value in items]
    if get_origin(kind) in (Union, UnionType):
        [present] = [_builder(option) for option in get_args(kind) if option is not NoneType]
        return lambda value: None if value is None else present(value)
    if isinstance(kind, type) and is_dataclass(kind):
        return partial(_built, kind)
    return lambda value: value


def _built(kind: type, values: dict[str, Any]) -> Any:
    return kind(**{name: build(values[name]) for name, build in field_builders(kind).items() if name in values})
