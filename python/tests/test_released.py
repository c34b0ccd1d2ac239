"""The package still has every name, signature and type of release 0.1.0, which `released.txt` lists."""

import dataclasses
import inspect
import typing
from pathlib import Path

import crossread
import crossread.spark


def spelled(hint):
    """A type without the modules that it comes from, nor the values of a `Literal`, which may grow."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return "Literal"
    if origin in (typing.Union, type(int | None)):
        return " | ".join(map(spelled, arguments))
    return f"{origin.__name__}[{', '.join(map(spelled, arguments))}]" if origin else hint.__name__


def parameters(name, function):
    found = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"]
    needed = [p.name for p in found if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name}({', '.join(needed)})"
    for place, parameter in enumerate(found):
        place = "" if parameter.kind >= parameter.KEYWORD_ONLY else f" at {place}"
        yield f"{name} takes {parameter.replace(annotation=parameter.empty)}{place}"


def members(name, kind):
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-1] if base.__module__ == "builtins")
    hints = {}
    for base in kind.__mro__:
        hints |= inspect.get_annotations(base, eval_str=True)
    yield from (f"{name}.{field}: {spelled(hint)}" for field, hint in hints.items() if not field.startswith("_"))
    own = {member for base in kind.__mro__ if base.__module__.startswith("crossread") for member in vars(base)}
    for member in sorted(member for member in own - hints.keys() if not member.startswith("_")):
        value = getattr(kind, member)
        yield from parameters(f"{name}.{member}", value) if callable(value) else [f"{name}.{member}"]
    if kind in (crossread.Reader, crossread.Report):
        yield from parameters(name, kind)


def surface():
    named = {name: getattr(crossread, name) for name in crossread.__all__}
    named |= {f"spark.{name}": getattr(crossread.spark, name) for name in crossread.spark.__all__}
    for name, value in vars(crossread.model).items():
        if dataclasses.is_dataclass(value):
            named[f"model.{name}"] = value
        elif typing.get_origin(value) is typing.Literal:
            yield from (f"model.{name} may be {choice}" for choice in typing.get_args(value))
    for name, value in named.items():
        if inspect.isclass(value):
            yield from members(name, value)
        elif callable(value):
            yield from parameters(name, value)


def test_nothing_released_is_gone_or_changed():
    released = Path(__file__).with_name("released.txt").read_text().splitlines()
    present = set(surface())
    assert len(released) > 300 and [line for line in released if line not in present] == []
