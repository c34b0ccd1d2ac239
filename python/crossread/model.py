"""The parts of a result, with the fields of the JSON that `crossread print json-schema` describes.

A span is a `slice` of its report's text: `reading.text[figure.span]` gives the words. `None` means that the
reports do not say, and is never 0. Later releases may add fields, and values to the `Literal` types.
"""

from dataclasses import dataclass, field
from typing import Literal

Bound = Literal["exact", "about", "at_least", "more_than", "at_most", "fewer_than", "range", "vague"]
Casualty = Literal["killed", "wounded", "missing", "attackers_killed"]
Certainty = Literal["stated", "unconfirmed", "hypothetical", "denied"]
Covers = Literal["whole", "part", "other", "unclear"]
Fate = Literal["killed", "wounded", "missing"]
FindingKind = Literal["toll", "responsibility", "victim", "figure", "statement", "quotation"]
Group = Literal["children", "women", "men", "civilians", "soldiers", "police", "attackers"]
Limit = Literal[
    "grave", "slight", "in_hospital", "at_scene", "bodies", "identified", "manner", "added", "remaining", "episode",
]  # fmt: skip
Order = Literal["earlier", "unmarked", "newer", "corrected"]
NameKind = Literal["person", "organisation", "place"]
NoteKind = Literal[
    "figure",
    "outdated",
    "bound",
    "subset",
    "measure",
    "other_event",
    "contested",
    "attribution",
    "quotation",
    "speaker",
    "name",
    "age",
    "date",
    "place",
    "statement",
]
EventKind = Literal[
    "airstrike", "shelling", "bombing", "shooting", "stabbing", "ramming", "chemical", "clash", "protest",
    "abduction", "attack", "earthquake", "tsunami", "flood", "storm", "landslide", "avalanche", "eruption",
    "wildfire", "heat", "cold", "outbreak", "fire", "explosion", "collapse", "crush", "poisoning", "road", "rail",
    "air", "boat", "accident",
]  # fmt: skip
ActorType = Literal["state", "rebel", "militia", "communal", "rioters", "protesters", "international", "individual"]
ActorRole = Literal["claimed", "blamed", "denied", "opposed"]
PlaceRelation = Literal["near", "away", "between", "offshore"]
PlaceLevel = Literal["settlement", "district", "division", "country"]
Origin = Literal["built_in", "model", "reviewer"]
Camp = Literal["neutral", "authority", "challenger"]
Matter = Literal[
    "killed", "wounded", "missing", "attackers_killed", "other_figure", "who_did_it", "cause", "target", "occurrence",
    "other",
]  # fmt: skip
Role = Literal["total", "addend", "subset", "replaced", "unconfirmed", "background"]
Tag = Literal[
    "killed", "wounded", "missing", "doer", "blamed", "claimed", "denied", "scene", "day", "what", "contested",
    "background",
]  # fmt: skip
Scope = Literal["main", "background"]
Sex = Literal["female", "male"]
Status = Literal["conflict", "updated", "agree", "compatible", "single"]
Verdict = Literal["contradicted", "unsupported", "caution", "unchecked", "supported"]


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


@dataclass(frozen=True)
class Cited:
    """A value, with the words that it rests on."""

    value: str
    span: slice


@dataclass(frozen=True)
class Claim:
    """What a reviewer says of a count."""

    casualty: Casualty
    value: int | None
    bound: Bound
    role: Role
    up_to: int | None = None
    group: Group | None = None


@dataclass(frozen=True)
class CountLabel:
    """What a number, or someone who is told of without one, counts. Each float is a chance."""

    span: slice
    in_title: bool
    fate: Fate | None
    chance: float
    whole: float
    part: float
    other: float
    replaced: float
    disputed: float
    source: slice | None
    by: Origin
    stated: Claim | None = None
    corrected: bool = False


@dataclass(frozen=True)
class WordLabel:
    """What a name, a time or a sentence may be."""

    span: slice
    tag: Tag
    chance: float


@dataclass(frozen=True)
class KindLabel:
    """A kind that the event may be of."""

    kind: EventKind
    chance: float


@dataclass(frozen=True)
class CitedKind:
    """A kind of event, with the words that it rests on."""

    value: EventKind
    span: slice


@dataclass(frozen=True)
class TollLabel:
    """The counts that give an entry of the record."""

    casualty: Casualty
    add: list[slice]
    subtract: list[slice]
    in_title: bool
    is_plain: bool


@dataclass(frozen=True)
class SourceLabel:
    """Some words that name a source."""

    span: slice
    source: int
    camp: Camp


@dataclass(frozen=True)
class VictimLabel:
    """A victim's name."""

    span: slice
    sentence: slice
    fate: Fate


@dataclass(frozen=True)
class RoleLabel:
    """A sentence that gives someone a role."""

    span: slice
    sentence: slice
    party: int
    spelling: int
    role: ActorRole
    is_person: bool
    suspected: bool


@dataclass(frozen=True)
class DisputeLabel:
    """Some words on one side of a dispute."""

    span: slice
    dispute: int
    side: int
    over: Matter


@dataclass(frozen=True)
class ModelLabels:
    """What a user's language model says of one report, with its whole event in view."""

    name: str
    request: int
    texts: int
    dropped: int
    is_stray: bool
    kind: CitedKind | None
    country_code: str | None
    places: list[slice]
    tolls: list[TollLabel]
    sources: list[SourceLabel]
    victims: list[VictimLabel]
    roles: list[RoleLabel]
    disputes: list[DisputeLabel]


@dataclass(frozen=True)
class BuiltInLabels:
    """What each mention in a report is, and how surely."""

    real: float
    kinds: list[KindLabel]
    few_killed: list[float]
    few_wounded: list[float]
    counts: list[CountLabel]
    words: list[WordLabel]
    cut_at: int | None


@dataclass(frozen=True)
class Labels(BuiltInLabels):
    """With what a second reader said, if one did, and the labels that it outranks."""

    model: ModelLabels | None = None
    built_in: BuiltInLabels | None = None


@dataclass(frozen=True)
class Coverage:
    """What a count's own words say of where, whom and when it counts."""

    area: Cited | None
    people: Cited | None
    limits: list[Limit]
    as_of: str | None
    order: Order
    unknown: slice | None


@dataclass(frozen=True)
class Figure:
    """A quantity, with what it counts. `part_of`, `replaced_by` and `attribution` index the reading's lists."""

    span: slice
    value: float | None
    low: float | None
    high: float | None
    bound: Bound
    measure: str
    unit: str
    group: Group | None
    part_of: int | None
    replaced_by: int | None
    certainty: Certainty
    attribution: int | None
    cue: slice | None
    rule: str
    unit_size: float | None = None
    incident: int = 0
    covers: Covers = "unclear"
    coverage: Coverage | None = None
    label: int | None = None


@dataclass(frozen=True)
class Attribution:
    """Words, and whose they are."""

    content: list[slice]
    source: list[slice]
    cue: list[slice]
    direct: bool
    speaker: str | None
    quotations: list[slice]
    via: int | None


@dataclass(frozen=True)
class Time:
    """A date or a time of day, in ISO 8601 where the words can be resolved."""

    span: slice
    value: str | None


@dataclass(frozen=True)
class Name:
    """A proper name."""

    span: slice
    kind: NameKind


@dataclass(frozen=True)
class Toll:
    """A report's own latest count for its main event."""

    killed: int | None
    wounded: int | None
    missing: int | None
    attackers_killed: int | None


@dataclass(frozen=True)
class Incident:
    """One incident that a report tells of. `running` marks the running total of a war, a season or a year."""

    spans: list[slice]
    running: bool
    toll: Toll
    kind: "CitedKind | None" = None
    place: "Cited | None" = None
    date: "Cited | None" = None
    current: bool = False


@dataclass(frozen=True)
class Count:
    """One whole count of the main event's casualties: a stated total, or a sum of separate groups."""

    casualty: Casualty
    value: int
    bound: Bound
    up_to: int | None
    figures: list[int]
    attribution: int | None
    replaced: bool
    update: bool
    rule: str
    in_title: slice | None = None
    worked_out_by: slice | None = None


@dataclass(frozen=True, kw_only=True)
class Candidate(Count):
    """A count that may be an entry of the toll, with the chances that its labels give it."""

    whole: float
    other: float
    disputed: float
    tallied: bool
    by: Origin
    filed: float | None = None


@dataclass(frozen=True)
class Victim:
    """One person harmed in the main event."""

    name: str | None
    age: int | None
    sex: Sex | None
    role: str | None
    group: Group | None
    fate: Fate
    spans: list[slice]


@dataclass(frozen=True)
class Location:
    """A place in the gazetteer."""

    name: str
    level: PlaceLevel
    country: str
    country_code: str
    division: str | None
    latitude: float | None
    longitude: float | None
    district: str | None = None
    nearby: bool = False


@dataclass(frozen=True)
class Actor:
    """A person, a group or a state that reports tie to an event. Nothing here says that the tie is true."""

    name: str
    actor_type: ActorType | None
    country_code: str | None
    role: ActorRole
    suspected: bool


@dataclass(frozen=True)
class CitedActor(Actor):
    """One passage that ties an actor to the event."""

    speaker: str | None
    span: slice


@dataclass(frozen=True)
class Version:
    """One passage that takes a side on a matter. Two values of one matter rule each other out."""

    matter: str
    value: str
    speaker: str | None
    span: slice


@dataclass(frozen=True)
class Vicinity:
    """How the event lies to the place that is named: "40 km north of"."""

    relation: PlaceRelation
    words: str
    kilometres: float | None


@dataclass(frozen=True)
class Event:
    """When and where a report's main event happened, who claimed it, and the agency that the text credits."""

    date: Cited | None
    place: Cited | None
    location: Location | None
    claimed_by: Cited | None
    agency: Cited | None
    kind: CitedKind | None = None
    weapon: Cited | None = None
    target: Cited | None = None
    suicide: slice | None = None
    actors: list[CitedActor] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    date_end: str | None = None
    written: str | None = None
    vicinity: Vicinity | None = None
    namesakes: list[Location] = field(default_factory=list)
    what: list[Cited] = field(default_factory=list)


@dataclass(frozen=True)
class Evidence:
    """Words in the report with this id. Evidence of one finding with the same `side` says the same thing."""

    report: str
    span: slice
    speaker: str | None
    side: int
    in_title: slice | None = None


@dataclass(frozen=True)
class DoubtfulName:
    """A passage that may name a victim or an actor, and is left for a reviewer."""

    tag: Tag
    chance: float
    evidence: Evidence


@dataclass(frozen=True)
class Finding:
    """One thing that is claimed, and how the reports stand on it."""

    topic: str
    status: Status
    why: str
    kind: FindingKind
    scope: Scope
    evidence: list[Evidence]
    rule: str
    model_score: float | None = None


@dataclass(frozen=True)
class Estimate:
    """The spread of the standing counts for one entry. `best` is the latest credible total."""

    low: int
    best: int
    high: int
    bound: Bound
    reports: int
    sources: int
    why: str
    evidence: list[Evidence]
    chosen: bool = False
    sure: bool = False
    look_at: str | None = None
    signs: str = ""
    readers_differ: bool = False


@dataclass(frozen=True)
class GroupEstimate:
    """The estimate for one group within an entry."""

    casualty: Casualty
    group: Group
    estimate: Estimate


@dataclass(frozen=True)
class ActorRecord(Actor):
    """One actor in one role, as all the reports have it."""

    evidence: list[Evidence]
    readers_differ: bool = False


@dataclass(frozen=True)
class Record:
    """What a casualty recorder would file."""

    killed: Estimate | None
    wounded: Estimate | None
    missing: Estimate | None
    attackers_killed: Estimate | None
    groups: list[GroupEstimate]
    date: str | None
    place: str | None
    location: Location | None
    claimed_by: str | None
    date_evidence: list[Evidence]
    place_evidence: list[Evidence]
    claimed_by_evidence: list[Evidence]
    kind: EventKind | None = None
    weapon: str | None = None
    target: str | None = None
    suicide: bool = False
    blamed: str | None = None
    actors: list[ActorRecord] = field(default_factory=list)
    date_end: str | None = None
    vicinity: Vicinity | None = None
    kind_evidence: list[Evidence] = field(default_factory=list)
    weapon_evidence: list[Evidence] = field(default_factory=list)
    target_evidence: list[Evidence] = field(default_factory=list)
    suicide_evidence: list[Evidence] = field(default_factory=list)


@dataclass(frozen=True)
class VictimRecord:
    """One victim, as all the reports describe them."""

    names: list[str]
    ages: list[int]
    sex: Sex | None
    roles: list[str]
    fates: list[Fate]
    evidence: list[Evidence]
    readers_differ: bool = False


@dataclass(frozen=True)
class TollPoint:
    """One count, placed in time."""

    casualty: Casualty
    value: int
    bound: Bound
    published: str | None
    replaced: bool
    stale: bool
    source: str
    evidence: Evidence


@dataclass(frozen=True)
class AccountSentence:
    """One sentence of an account. Every clause is built from the record or from a finding."""

    text: str
    paragraph: int
    evidence: list[Evidence]


@dataclass(frozen=True)
class SourceAnswer:
    """A source's latest answer to a question."""

    text: str
    published: str | None
    evidence: Evidence


@dataclass(frozen=True)
class SourceRow:
    """One question, with an answer or None for each source."""

    question: str
    answers: list[SourceAnswer | None]


@dataclass(frozen=True)
class SourceTable:
    """Who says what: a row for each question, and a column for each source."""

    sources: list[str]
    rows: list[SourceRow]
    more_sources: int


@dataclass(frozen=True)
class Point:
    """A report's own sentence, chosen because it tells much of what the reports share."""

    report: str
    span: slice


@dataclass(frozen=True)
class Link:
    """Why a report is in its story."""

    report: str
    to: str | None
    why: str
    rival: str | None = None


@dataclass(frozen=True)
class Amended:
    """One thing that a reviewer changed in a casebook, beside what had been read."""

    about: str
    subject: str | None
    field: str
    read: str | None
    now: str | None
    at: str
    by: str | None
    why: str | None


@dataclass(frozen=True)
class Review:
    """How an event stands in its casebook."""

    event: int
    status: str
    notes: list[str]
    changes: list[Amended] = field(default_factory=list)
    signed_off_by: str | None = None


@dataclass(frozen=True)
class Change:
    """One place where a quotation in a draft departs from its source."""

    draft: slice
    source: slice


@dataclass(frozen=True)
class Note:
    """How some words of a draft stand to the sources."""

    span: slice
    verdict: Verdict
    kind: NoteKind
    why: str
    evidence: list[Evidence]
    changes: list[Change] = field(default_factory=list)
    model_score: float | None = None
