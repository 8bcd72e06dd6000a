-- A database in version 1 of the schema. Every later release must open it.
PRAGMA application_id = 1382370646;
PRAGMA user_version = 1;
CREATE TABLE status (schema_version INTEGER NOT NULL, takeover INTEGER NOT NULL, clears INTEGER NOT NULL);
CREATE TABLE slices (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, value TEXT);
CREATE TABLE slice_rows (slice INTEGER NOT NULL, id TEXT NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL);
CREATE UNIQUE INDEX rows_by_id ON slice_rows (slice, id);
CREATE INDEX rows_in_order ON slice_rows (slice, position);
INSERT INTO status VALUES (1, 0, 0);
INSERT INTO slices VALUES (1, 'notes', 5764607523034234880, NULL);
INSERT INTO slices VALUES (2, 'title', 6917529027641081856, '"Zoë''s notes"');
INSERT INTO slice_rows VALUES (1, '7', 268435456, '{"id":7,"text":"second"}');
INSERT INTO slice_rows VALUES (1, '9007199254740993', 268435457, '{"id":9007199254740993,"text":"third"}');
INSERT INTO slice_rows VALUES (1, '8', -268435456, '{"id":8,"text":"first"}');
PRAGMA journal_mode = WAL;
