-- What format 2 adds for stories.

CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61');
CREATE TRIGGER forget_words AFTER DELETE ON documents BEGIN
    DELETE FROM words WHERE rowid = old.number;
END;

-- The fullest names that each article has, by what all forms of a name have in common.
CREATE TABLE names (
    handle TEXT, document INTEGER REFERENCES documents ON DELETE CASCADE, name TEXT,
    PRIMARY KEY (handle, document, name)
) WITHOUT ROWID;
CREATE INDEX names_by_document ON names (document);
