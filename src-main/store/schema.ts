import { JOINERS } from '../text/analyser.ts';

/** A passage's id is its block's id times this, plus its place in the block. */
export const PASSAGES_PER_BLOCK = 64;

const piecesTable = (prefix: string): string => `
  -- A checksum of the terms that each piece of a document was given.
  CREATE TABLE ${prefix}pieces (first_block INTEGER PRIMARY KEY, blocks INTEGER NOT NULL, checksum INTEGER NOT NULL);
`;

const termTables = (prefix: string): string => `
  -- Holds terms that Dowser's analyser has made, so the tokenizer only splits at spaces.
  CREATE VIRTUAL TABLE ${prefix}block_terms USING fts5 (
    title, headings, body, forms, content = '', tokenize = "ascii tokenchars '${JOINERS}+#'"
  );
  -- A first indexing merges only once, at its end.
  INSERT INTO ${prefix}block_terms (${prefix}block_terms, rank)
    VALUES ('hashsize', 16777216), ('automerge', 32), ('crisismerge', 64), ('pgsz', 4050);
  CREATE TABLE ${prefix}words (word TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
`;

/** The three tables of a keyword index, whose names start with the prefix. */
export const keywordTables = (prefix: string): string => termTables(prefix) + piecesTable(prefix);

const SINCE_FORMAT_2 = `
  -- A document's text, cut into a few pages' worth each: the unit of BM25 and of loading.
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,
    -- Compressed: a line of JSON with the block's first line, headings, passages and cards, then its text.
    content BLOB NOT NULL
  );

  ${termTables('')}

  -- The hash is of what the model reads, so equal passages share a vector. Listed once there is a model.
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
`;

export const SINCE_FORMAT_3 = `
  CREATE TABLE state (
    -- Goes up with each change that a search can see; readers compare it with what they have cached.
    revision INTEGER NOT NULL DEFAULT 0,
    -- Block ids are never used twice.
    next_block INTEGER NOT NULL DEFAULT 1,
    -- What made the vectors, and a number that goes up whenever they are all dropped.
    model TEXT,
    dimensions INTEGER NOT NULL DEFAULT 0,
    vector_epoch INTEGER NOT NULL DEFAULT 0,
    -- Set until the whole file has been written afresh.
    needs_scrub INTEGER NOT NULL DEFAULT 0,
    -- The model that is filling next_vectors, while the old vectors go on answering.
    next_model TEXT,
    -- The analyser that made the keyword index. 0 if that holds rows which can no longer be deleted.
    analyser INTEGER,
    keyword_rows INTEGER NOT NULL DEFAULT 0,
    -- The analyser that is filling the next_ keyword tables, and the block that it has reached.
    next_analyser INTEGER,
    next_analysed INTEGER NOT NULL DEFAULT 0,
    -- Set while deleted terms are left in the keyword index's segments, and deleted text in the log.
    needs_merge INTEGER NOT NULL DEFAULT 0,
    needs_checkpoint INTEGER NOT NULL DEFAULT 0,
    -- When this index took the place of a damaged one.
    repaired_at INTEGER
  );
  INSERT INTO state DEFAULT VALUES;

  -- A file on disk. It is read again when its size, either time or its reader's version differs.
  CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    -- The same after a rename.
    identity REAL NOT NULL,
    reader TEXT NOT NULL
  );

  CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL,
    -- Empty for the whole file.
    part TEXT NOT NULL,
    revision INTEGER NOT NULL,
    date INTEGER NOT NULL,
    importance REAL,
    name_only INTEGER NOT NULL,
    type TEXT NOT NULL,
    -- A document's blocks have consecutive ids.
    first_block INTEGER NOT NULL,
    blocks INTEGER NOT NULL,
    characters INTEGER NOT NULL,
    passages INTEGER NOT NULL,
    unembedded INTEGER NOT NULL,
    -- Of a part's bytes and readers, so that an unchanged one is not read again.
    digest TEXT,
    -- Of a scan's bytes, and which OCR gave which of its lines.
    content_hash TEXT,
    ocr_stamp TEXT,
    ocr_lines TEXT,
    name TEXT,
    title TEXT,
    skipped TEXT,
    warning TEXT,
    -- JSON arrays.
    trail TEXT NOT NULL,
    aliases TEXT NOT NULL,
    tags TEXT NOT NULL,
    page_starts TEXT NOT NULL,
    scanned_pages TEXT NOT NULL,
    tasks TEXT NOT NULL,
    folders TEXT NOT NULL,
    addresses TEXT NOT NULL,
    -- The line and the level of each.
    headings TEXT NOT NULL,
    UNIQUE (source, part)
  );
  -- Holds all that a search loads of every document.
  CREATE INDEX documents_by_revision ON documents (revision, first_block, blocks, name_only);
  -- Holds all that the status counts, which the window asks for again and again during indexing.
  CREATE INDEX documents_to_count ON documents (source, name_only, passages, unembedded);
  CREATE INDEX documents_by_block ON documents (first_block);
  CREATE INDEX documents_to_embed ON documents (unembedded) WHERE unembedded > 0;
  CREATE INDEX documents_to_report ON documents (source) WHERE skipped IS NOT NULL OR warning IS NOT NULL;
  CREATE INDEX documents_scanned ON documents (content_hash, ocr_stamp) WHERE content_hash IS NOT NULL;

  -- The keys of a document's title, aliases and file name.
  CREATE TABLE names (document INTEGER NOT NULL, key TEXT NOT NULL, PRIMARY KEY (document, key)) WITHOUT ROWID;
  CREATE INDEX names_by_key ON names (key);

  CREATE TABLE properties (
    document INTEGER NOT NULL,
    place INTEGER NOT NULL,
    -- The key, folded.
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    type TEXT NOT NULL,
    -- JSON.
    value TEXT NOT NULL,
    written TEXT,
    PRIMARY KEY (document, place)
  ) WITHOUT ROWID;
  CREATE INDEX properties_by_name ON properties (name);

  -- Kept as written and resolved when asked for, so a rename changes nothing here.
  CREATE TABLE links (
    document INTEGER NOT NULL,
    place INTEGER NOT NULL,
    -- The name key of the target's last step.
    name TEXT NOT NULL,
    target TEXT NOT NULL,
    line INTEGER NOT NULL,
    embeds INTEGER NOT NULL,
    PRIMARY KEY (document, place)
  ) WITHOUT ROWID;
  CREATE INDEX links_by_name ON links (name);

  -- Blocks of no document. Those with labels wait to be erased; the others are still being written.
  CREATE TABLE loose_blocks (
    first_block INTEGER PRIMARY KEY,
    blocks INTEGER NOT NULL,
    erased INTEGER NOT NULL,
    labels TEXT
  );

  ${piecesTable('')}

  CREATE TABLE next_vectors (hash INTEGER PRIMARY KEY, vector BLOB NOT NULL);

  -- What OCR found on each page of a scan. It is kept by content, so a copy is not read again.
  CREATE TABLE scans (
    content_hash TEXT NOT NULL,
    page INTEGER NOT NULL,
    -- The version of OCR and its languages.
    stamp TEXT NOT NULL,
    text TEXT,
    words TEXT,
    failure TEXT,
    PRIMARY KEY (content_hash, page)
  );

  -- Marked files that have gone, until they turn up under another name.
  CREATE TABLE departed (
    path TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    identity REAL NOT NULL,
    -- JSON: hashes of some of its lines, and the marks that wait for it.
    sketch TEXT NOT NULL,
    marks TEXT NOT NULL,
    -- The sources up to this one are known not to be it.
    compared_to INTEGER NOT NULL
  ) WITHOUT ROWID;

  -- What the file system last said of each added folder, and of each drive mounted inside one.
  CREATE TABLE mounts (path TEXT PRIMARY KEY, look TEXT NOT NULL) WITHOUT ROWID;
  -- Added folders that tell of no changes, and are only rescanned.
  CREATE TABLE unwatched (path TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
`;

/** A new index. `PRAGMA user_version` is its format, and migrations.ts brings released formats up to it. */
export const SCHEMA = SINCE_FORMAT_2 + SINCE_FORMAT_3;
