-- What format 2 adds for findings. All but `marks` follows from the documents.

-- `labels` are the clusters that its entities were counted under.
CREATE TABLE papers (
    document INTEGER PRIMARY KEY REFERENCES documents, labels TEXT, unused_events INTEGER
);
-- An end is an entity's cluster, or the words of an event. `relation` is that for `sign`.
CREATE TABLE edges (
    id INTEGER PRIMARY KEY, subject, object, kind TEXT, relation TEXT, sign INTEGER,
    tally TEXT, ceiling INTEGER,
    UNIQUE (subject, object, kind)
);
CREATE INDEX edges_by_subject ON edges (subject, ceiling DESC);
CREATE INDEX edges_by_object ON edges (object, ceiling DESC);
CREATE INDEX edges_by_ceiling ON edges (ceiling DESC);
CREATE TABLE evidence (
    edge INTEGER, paper INTEGER, document INTEGER, place INTEGER, id TEXT,
    sign INTEGER, negated INTEGER, speculated INTEGER, score REAL, verdict INTEGER,
    direct INTEGER, species TEXT, moment TEXT, is_flipped INTEGER,
    PRIMARY KEY (edge, paper, document, place)
) WITHOUT ROWID;
CREATE INDEX evidence_by_document ON evidence (document);
CREATE INDEX evidence_by_id ON evidence (id);
CREATE INDEX evidence_by_merit ON evidence (edge, sign, negated, speculated, max(score, verdict) DESC);
-- How many documents give an entity each name, type or id. Entity 0 is the whole store.
CREATE TABLE counts (
    entity INTEGER, field TEXT, value TEXT, count INTEGER, PRIMARY KEY (entity, field, value)
) WITHOUT ROWID;
CREATE INDEX entities_by_id ON counts (value) WHERE field = 'id';
CREATE INDEX entities_by_guess ON counts (value) WHERE field = 'guess';
CREATE INDEX entities_that_are_lists ON counts (value) WHERE field = 'list';
CREATE INDEX entities_by_evidence ON counts (count DESC) WHERE field = 'evidence';
CREATE TABLE marks (evidence TEXT PRIMARY KEY, verdict INTEGER);
