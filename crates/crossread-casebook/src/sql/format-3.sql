-- Format 3: the labels that a user's language model gave. It changes no row of format 2.

-- Unlike the built-in reader's, they cannot be made again for nothing, so they are no part of the cache.
CREATE TABLE model_labels (
    version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    model   TEXT NOT NULL,
    -- JSON. It holds spans and the values of enums, and no words.
    labels  TEXT NOT NULL
) STRICT;
