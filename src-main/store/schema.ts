import { JOINERS } from '../text/analyser.ts';

/** A passage's id is its block's id times this, plus its place in the block. */
export const PASSAGES_PER_BLOCK = 64;

/** Applied in order, each once. `PRAGMA user_version` is how many have run. Never edit a released one. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE state (
    -- Goes up with each change to the notes; readers compare it with what they have cached.
    revision INTEGER NOT NULL,
    -- Block ids are never used twice.
    next_block INTEGER NOT NULL,
    -- What made the vectors, and a number that goes up whenever they are all dropped.
    model TEXT,
    dimensions INTEGER NOT NULL,
    vector_epoch INTEGER NOT NULL,
    -- Set from the removal of a folder until its text is gone from the file's free space.
    needs_scrub INTEGER NOT NULL
  );
  INSERT INTO state VALUES (0, 1, NULL, 0, 0, 0);

  CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    -- The same after a rename.
    identity REAL NOT NULL,
    revision INTEGER NOT NULL,
    date INTEGER NOT NULL,
    importance REAL,
    -- A note's blocks have consecutive ids.
    first_block INTEGER NOT NULL,
    blocks INTEGER NOT NULL,
    passages INTEGER NOT NULL,
    unembedded INTEGER NOT NULL,
    title TEXT,
    -- JSON arrays.
    aliases TEXT NOT NULL,
    tags TEXT NOT NULL,
    page_starts TEXT NOT NULL,
    skipped TEXT,
    warning TEXT,
    -- A JSON array of keys with their values.
    properties TEXT NOT NULL
  );
  CREATE INDEX notes_by_revision ON notes (revision);
  CREATE INDEX notes_to_embed ON notes (unembedded) WHERE unembedded > 0;
  CREATE INDEX notes_to_report ON notes (path) WHERE skipped IS NOT NULL OR warning IS NOT NULL;

  -- A note's text, cut into a few pages' worth each: the unit of BM25 and of loading.
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,
    -- Compressed: a line of JSON with the block's first line, headings and passages, then its text.
    content BLOB NOT NULL
  );

  -- Holds terms that Dowser's analyser has made, so the tokenizer only splits at spaces.
  CREATE VIRTUAL TABLE block_terms USING fts5 (
    title, headings, body, forms, content = '', tokenize = "ascii tokenchars '${JOINERS}+#'"
  );
  INSERT INTO block_terms (block_terms, rank) VALUES ('hashsize', 16777216);
  INSERT INTO block_terms (block_terms, rank) VALUES ('automerge', 8);
  INSERT INTO block_terms (block_terms, rank) VALUES ('pgsz', 4050);

  CREATE TABLE words (word TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;

  -- The hash is of what the model reads, so equal passages share a vector.
  CREATE TABLE passages (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL);
  CREATE INDEX passages_by_hash ON passages (hash);
  -- Unit length, float32. The signs and sketches are in the sqlite-vec table vector_bits, made with the first model.
  CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, hash INTEGER NOT NULL UNIQUE, vector BLOB NOT NULL);
  -- Hashes that lost a passage. Their vectors wait here a while, in case the text turns up under another name.
  CREATE TABLE released (hash INTEGER PRIMARY KEY);
  -- Deleted vectors whose rows in vector_bits wait for a run that can load sqlite-vec.
  CREATE TABLE dropped (id INTEGER PRIMARY KEY);

  -- What the last scan could not enter or read.
  CREATE TABLE obstacles (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('offline', 'link', 'unreadable')),
    reason TEXT NOT NULL
  ) WITHOUT ROWID;
  `,
  `
  -- Passages are listed only once the index has a model, so that words are searchable sooner.
  DELETE FROM passages WHERE (SELECT model FROM state) IS NULL;
  -- Holds all that a search loads of every note.
  DROP INDEX notes_by_revision;
  CREATE INDEX notes_by_revision ON notes (revision, first_block, blocks);
  -- A first indexing then merges only once, at its end.
  INSERT INTO block_terms (block_terms, rank) VALUES ('automerge', 32);
  INSERT INTO block_terms (block_terms, rank) VALUES ('crisismerge', 64);
  `,
];
