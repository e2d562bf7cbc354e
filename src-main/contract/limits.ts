const MB = 1024 * 1024;

/** Input past one of these is refused with a message that names the limit. */
export const LIMITS = {
  queryCharacters: 10_000,
  hits: 1000,
  passagesPerHit: 20,
  fileBytes: 512 * MB,
  /** The text of one note, and so the size of a file that is nothing but text. */
  textBytes: 128 * MB,
  /** The parts of an archive (DOCX, EPUB and the like) that are read, once expanded. */
  expandedBytes: 512 * MB,
  /** One message of a mailbox, or one note of an export, with its attachments. */
  partBytes: 256 * MB,
  /** A PDF in a message in a mailbox in a zip is 3 deep. */
  nesting: 8,
  partsPerFile: 1_000_000,
  entriesPerArchive: 100_000,
  /** Past `expandedBytes`, how many times its own size all the parts of a file may come to. */
  expansion: 100,
  secondsPerFile: 120,
  memoryPerFileBytes: 2048 * MB,
} as const;
