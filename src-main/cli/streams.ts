// Node takes as long to set up stdout or stderr as a search takes, so each is opened when first needed.
import { fstatSync, writeSync } from 'node:fs';
import { Interrupted, interruption } from './interruption.ts';

/** What an empty pipe takes without making its writer wait. */
const PIPE_BYTES = 16_384;

let output: NodeJS.WriteStream | undefined;
let errors: NodeJS.WriteStream | undefined;
let hasWritten = false;

export function stdout(): NodeJS.WriteStream {
  return (output ??= process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    interruption.abort(
      error.code === 'EPIPE'
        ? new Interrupted(0)
        : new Error(`The output could not be written (${error.code}).`),
    );
  }));
}

export function stderr(): NodeJS.WriteStream {
  return (errors ??= process.stderr.on('error', () => {}));
}

/** Returns how many of the bytes it wrote. The stream takes the rest, and reports any error. */
function writeWithoutStream(bytes: Buffer): number {
  if (hasWritten || output || bytes.length > PIPE_BYTES) return 0;
  hasWritten = true;
  try {
    return fstatSync(1).isCharacterDevice() ? 0 : writeSync(1, bytes);
  } catch {
    return 0;
  }
}

/** Resolves once the reader has taken the text, so that a slow reader holds back a fast writer. */
export async function write(text: string): Promise<void> {
  const bytes = Buffer.from(text);
  const rest = bytes.subarray(writeWithoutStream(bytes));
  if (rest.length > 0) await new Promise((resolve) => stdout().write(rest, resolve));
}
