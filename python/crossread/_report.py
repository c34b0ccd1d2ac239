"""What goes in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Report:
    """One news report, unread. `published` and `modified` are ISO 8601 dates or date-times."""

    text: str
    id: str = ""
    title: str | None = None
    outlet: str | None = None
    published: str | None = None
    modified: str | None = None
    author: str | None = None
    url: str | None = None
