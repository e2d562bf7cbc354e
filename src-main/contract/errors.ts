export type ErrorCode =
  /** The call itself is wrong; every other code is a failure of a correct call. */
  | 'invalid-request'
  | 'not-found'
  | 'model-unavailable'
  | 'download-failed'
  | 'disk-full'
  | 'index-corrupt'
  /** The index is encrypted, and its key cannot be had. */
  | 'locked'
  | 'newer-version'
  | 'settings-unreadable'
  | 'cancelled'
  | 'failed';

/** An error as it crosses a thread, a process or a pipe. */
export interface ErrorData {
  code: ErrorCode;
  message: string;
}

export class DowserError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const NOT_WRITABLE = 'The data folder cannot be written to. Check its permissions, and its disk.';

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof DowserError) return { code: error.code, message: error.message };
  const message = error instanceof Error ? error.message : String(error);
  const code = String((error as { code?: unknown } | null)?.code);
  if (/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE))$/.test(code)) {
    return {
      code: 'disk-full',
      message: 'The disk is full. What is indexed can still be searched; free some space and index again.',
    };
  }
  if (/^SQLITE_(READONLY|CANTOPEN)/.test(code)) return { code: 'failed', message: NOT_WRITABLE };
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return { code: 'index-corrupt', message: `The index is damaged (${message}).` };
  }
  return { code: 'failed', message };
}
