"""What the labeller says of each word piece. A mention's scores are the mean of its pieces'."""

FATES = ("killed", "wounded", "missing")
COVERS = ("whole", "part", "other", "either")
ROLES = ("blamed", "claimed", "denied")
KINDS = (
    *("airstrike", "shelling", "bombing", "shooting", "stabbing", "ramming", "chemical", "clash", "protest"),
    *("abduction", "attack", "earthquake", "tsunami", "flood", "storm", "landslide", "avalanche", "eruption"),
    *("wildfire", "heat", "cold", "outbreak", "fire", "explosion", "collapse", "crush", "poisoning", "road"),
    *("rail", "air", "boat", "accident"),
)
#: A report's toll is none or unknown, one of 1 to 6, or more.
SMALL_TOLLS = 8

#: In the order of `crossread-encoder/src/scores.rs`.
WIDTHS = {
    "fate": 1 + len(FATES),
    "covers": len(COVERS),
    "replaced": 1,
    "disputed": 1,
    "unsourced": 1,
    "seeks_source": 32,
    "is_source": 32,
    "victim": 1 + len(FATES),
    "doer": 1,
    **dict.fromkeys(ROLES, 1),
    "place": 1,
    "day": 1,
    "what": 1,
    "background": 1,
    "contested": 1,
    "real": 1,
    "kind": len(KINDS),
    "few_killed": SMALL_TOLLS,
    "few_wounded": SMALL_TOLLS,
}
WIDTH = sum(WIDTHS.values())
COLUMNS = {
    name: slice(start := sum(list(WIDTHS.values())[:at]), start + width)
    for at, (name, width) in enumerate(WIDTHS.items())
}
