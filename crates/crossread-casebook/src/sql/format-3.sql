-- Format 3: a second reader's labels, and what a report is known by. It changes no row of format 2.

-- Unlike the built-in reader's labels, these cannot be made again for nothing, so they are no part of the cache.
CREATE TABLE model_labels (
    version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    model   TEXT NOT NULL,
    -- JSON. It holds spans and the values of enums, and no words.
    labels  TEXT NOT NULL
) STRICT;

-- The hash of each guid under which a feed has listed a report.
CREATE TABLE guids (
    hash   TEXT NOT NULL,
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    PRIMARY KEY (hash, report)
) STRICT, WITHOUT ROWID;
CREATE INDEX guids_by_report ON guids (report);

-- Hashes by which a report that was removed for good is known again. They hold none of its words.
CREATE TABLE removed (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The reports that were cut from a round-up.
CREATE TABLE excerpts (
    report INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    whole  INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE
) STRICT;
CREATE INDEX excerpts_by_whole ON excerpts (whole);

-- Where a feed has moved for good, and whether its server says that it is gone.
ALTER TABLE feeds ADD COLUMN moved TEXT;
ALTER TABLE feeds ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;

-- Why an article's last visit failed, and a hash that tells its entry from another with the same link.
ALTER TABLE articles ADD COLUMN problem TEXT;
ALTER TABLE articles ADD COLUMN listed_as TEXT;
CREATE INDEX articles_listed_as ON articles (listed_as) WHERE due IS NOT NULL;
