"""What goes wrong with inputs, as Python's exceptions and warnings."""

import re
import warnings
from collections.abc import Sequence

_SHOWN = 5


class _Problems(Exception):
    problems: list[str]
    """Every problem: the input, the place in it and the cause. The message gives only the first few."""

    def __init__(self, message: str, problems: Sequence[str] = ()) -> None:
        more = [f"and {len(problems) - _SHOWN} more"] if len(problems) > _SHOWN else []
        super().__init__("\n  ".join([message, *problems[:_SHOWN], *more]))
        self.problems = list(problems)


class InputError(_Problems, ValueError):
    """No report could be read."""


class InputWarning(_Problems, UserWarning):
    """Some inputs were skipped, or were read with a doubt. The others went on."""


def announce(problems: Sequence[tuple[bool, str]], *, found: bool) -> None:
    """Raises or warns on behalf of a public function. `found` is whether it has a result."""
    messages = [("skipped " if skipped else "") + _in_python_terms(message) for skipped, message in problems]
    if not found:
        raise InputError("no report could be read", messages)
    if messages:
        count = sum(skipped for skipped, _ in problems)
        heading = f"{count} of the inputs could not be read:" if count else "the inputs were read, with doubts:"
        warnings.warn(InputWarning(heading, messages), stacklevel=3)


def _in_python_terms(message: str) -> str:
    message = re.sub(r"--date-order (dmy|mdy)", r'load(..., date_order="\1")', message)
    message = message.replace("--encoding", "load(..., encoding=NAME)")
    return re.sub(r"--(\w+)-column", r"load(..., \1_column=NAME)", message)
