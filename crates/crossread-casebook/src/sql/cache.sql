-- What the reader derives. No part of the format: any release drops every `cache_` table and makes its own.

CREATE TABLE cache_events (
    event     INTEGER PRIMARY KEY,
    status    INTEGER NOT NULL,
    -- Empty where unknown, which sorts after every date when the newest come first.
    date      TEXT NOT NULL,
    -- Every name of the place, in lower case.
    place     TEXT NOT NULL,
    reports   INTEGER NOT NULL,
    summary   TEXT NOT NULL,
    -- The event's revision, while it can be accepted unread.
    sure_at   INTEGER
) STRICT;
CREATE INDEX cache_events_in_order ON cache_events (status, date DESC, event DESC, place, sure_at);

-- Counting rows takes time in proportion to their number, so the totals are kept.
CREATE TABLE cache_totals (status INTEGER PRIMARY KEY, events INTEGER NOT NULL, reports INTEGER NOT NULL) STRICT;
CREATE TRIGGER cache_count_in AFTER INSERT ON cache_events BEGIN
    INSERT INTO cache_totals VALUES (NEW.status, 1, NEW.reports)
    ON CONFLICT (status) DO UPDATE SET events = events + 1, reports = reports + NEW.reports;
END;
CREATE TRIGGER cache_count_out AFTER DELETE ON cache_events BEGIN
    UPDATE cache_totals SET events = events - 1, reports = reports - OLD.reports WHERE status = OLD.status;
END;

CREATE TABLE cache_labels (version INTEGER PRIMARY KEY, vocabulary TEXT NOT NULL, labels TEXT NOT NULL) STRICT;

-- Each address that a report has had, in the form in which it is known again. An unknown outlet or time is empty.
CREATE TABLE cache_addresses (
    address   TEXT NOT NULL,
    outlet    TEXT NOT NULL,
    published TEXT NOT NULL,
    report    INTEGER NOT NULL,
    PRIMARY KEY (address, outlet, published, report)
) STRICT, WITHOUT ROWID;

CREATE TABLE cache_keys (
    key    INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    report INTEGER NOT NULL,
    PRIMARY KEY (key, day, report)
) STRICT, WITHOUT ROWID;

CREATE VIRTUAL TABLE cache_search USING fts5 (
    title, outlet, text,
    content = 'versions', content_rowid = 'key', columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO cache_search (cache_search) VALUES ('rebuild');

-- What an event is found by besides its reports: its headline, its places, and what reviewers wrote.
CREATE VIRTUAL TABLE cache_about USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2');
