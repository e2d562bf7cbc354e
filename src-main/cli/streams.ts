import { Interrupted, interruption } from './interruption.ts';

let output: NodeJS.WriteStream | undefined;
let errors: NodeJS.WriteStream | undefined;

function stopOn(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, is no failure.
  interruption.abort(
    error.code === 'EPIPE'
      ? new Interrupted(0)
      : new Error(`The output could not be written (${error.code}).`),
  );
}

export function stdout(): NodeJS.WriteStream {
  return (output ??= process.stdout.on('error', stopOn));
}

export function stderr(): NodeJS.WriteStream {
  return (errors ??= process.stderr.on('error', () => {}));
}

/** Resolves once the reader has taken the text, so that a slow reader holds back a fast writer. */
export async function write(text: string): Promise<void> {
  const error = await new Promise<Error | null | undefined>((resolve) => stdout().write(text, resolve));
  if (error) stopOn(error);
}
