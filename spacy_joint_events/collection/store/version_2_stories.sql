-- What format 2 adds for stories.

CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61');
CREATE TRIGGER forget_words AFTER DELETE ON documents BEGIN
    DELETE FROM words WHERE rowid = old.number;
END;
