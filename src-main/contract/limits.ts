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
  secondsPerFile: 120,
  memoryPerFileBytes: 2048 * MB,
} as const;
