-- Format 2: feeds, and decisions that hold a reviewer's words. It changes no row of format 1.

-- Thousands of reports may share one text or one address, so the indexes must tell them apart.
DROP INDEX versions_by_hash;
DROP INDEX versions_by_url;
CREATE INDEX versions_by_hash ON versions (sha256, outlet, url, published, title);
CREATE INDEX versions_by_url ON versions (url, outlet, published, report) WHERE url IS NOT NULL;

-- An action may now hold a name or a headline, which must be able to go with its report.
DROP TRIGGER decisions_do_not_change;
CREATE TRIGGER decisions_do_not_change BEFORE UPDATE OF id, event, at, who, undoes ON decisions
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER actions_can_only_be_erased BEFORE UPDATE OF action ON decisions WHEN NEW.action <> '{"kind":"erased"}'
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- In the tables below, a time is in seconds since 1970.
CREATE TABLE feeds (
    key        INTEGER PRIMARY KEY AUTOINCREMENT,
    url        TEXT NOT NULL UNIQUE,
    -- A JSON list. An empty one lets every entry through.
    keywords   TEXT NOT NULL DEFAULT '[]',
    etag       TEXT,
    modified   TEXT,
    polled     INTEGER,
    -- Why the last poll failed, how many have in a row, and when the next may be.
    problem    TEXT,
    failures   INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What each feed listed at its last poll. `mark` is a hash of the entry, and changes with it.
CREATE TABLE entries (
    feed    INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    article TEXT NOT NULL,
    mark    TEXT NOT NULL,
    PRIMARY KEY (feed, article)
) STRICT, WITHOUT ROWID;

-- Every article that a feed has listed, under the SHA-256 of its link.
CREATE TABLE articles (
    id       TEXT PRIMARY KEY,
    feed     INTEGER REFERENCES feeds ON DELETE SET NULL,
    -- The feed's entry as JSON, with its link, and when to fetch it next. Both are NULL while no visit is due.
    entry    TEXT,
    due      INTEGER,
    etag     TEXT,
    modified TEXT,
    fetched  INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    -- Its report was removed for good, and must not come back.
    removed  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX articles_due ON articles (due) WHERE due IS NOT NULL;

-- The hosts that have failed, or have asked to be left alone.
CREATE TABLE hosts (host TEXT PRIMARY KEY, failures INTEGER NOT NULL, not_before INTEGER NOT NULL) STRICT;

-- The latest changes that feeds have brought.
CREATE TABLE arrivals (
    key   INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL,
    event INTEGER NOT NULL REFERENCES events,
    what  TEXT NOT NULL
) STRICT;
