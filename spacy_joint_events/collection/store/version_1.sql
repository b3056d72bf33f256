-- The tables of format 1. A later format has files of its own, which add to these.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE,
    id TEXT, digest TEXT, version INTEGER, revised TEXT, date TEXT
);
CREATE TABLE contents (
    document INTEGER REFERENCES documents ON DELETE CASCADE, part TEXT, content BLOB,
    PRIMARY KEY (document, part)
);
CREATE TABLE clusters (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, key TEXT);
CREATE INDEX clusters_by_key ON clusters (key) WHERE key IS NOT NULL;
CREATE TABLE forwards (id INTEGER PRIMARY KEY, target INTEGER);
CREATE INDEX forwards_by_target ON forwards (target);
CREATE TABLE items (
    document INTEGER REFERENCES documents ON DELETE CASCADE, place INTEGER,
    cluster INTEGER, mentions TEXT, claim TEXT, sense INTEGER,
    PRIMARY KEY (document, place)
);
CREATE INDEX items_by_cluster ON items (cluster);
CREATE INDEX items_by_sense ON items (sense) WHERE sense IS NOT NULL;

-- For stories.
CREATE TABLE terms (
    term TEXT, document INTEGER REFERENCES documents ON DELETE CASCADE, weight REAL,
    PRIMARY KEY (term, document)
) WITHOUT ROWID;
CREATE INDEX terms_by_document ON terms (document);
CREATE TABLE comparisons (
    later INTEGER REFERENCES documents ON DELETE CASCADE,
    earlier INTEGER REFERENCES documents ON DELETE CASCADE,
    probability REAL, links BLOB,
    PRIMARY KEY (later, earlier)
);
CREATE INDEX comparisons_by_earlier ON comparisons (earlier);

-- For findings.
CREATE TABLE senses (id INTEGER PRIMARY KEY, sense TEXT UNIQUE, cluster INTEGER);
CREATE INDEX senses_by_cluster ON senses (cluster);
CREATE TABLE handles (
    handle TEXT, sense INTEGER REFERENCES senses ON DELETE CASCADE, PRIMARY KEY (handle, sense)
) WITHOUT ROWID;
CREATE INDEX handles_by_sense ON handles (sense);
