import { CommanderError } from 'commander';
import { type ErrorData, toErrorData } from '../contract/errors.ts';
import { Interrupted, interruption } from './interruption.ts';
import { createProgram } from './program.ts';
import { write } from './streams.ts';
import { notify, printJson } from './terminal.ts';

const WRONG_CALL = 2;
const FAILURE = 1;

function describe(error: unknown): ErrorData {
  if (error instanceof Interrupted) return { code: 'cancelled', message: error.message };
  if (!(error instanceof CommanderError)) return toErrorData(error);
  const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
  return { code: 'invalid-request', message };
}

/** Runs one call of the command, and returns its exit status. */
export async function main(args: string[]): Promise<number> {
  // Every command takes --json, so it may as well come first.
  const ordered = args[0] === '--json' && args[1] ? [args[1], '--json', ...args.slice(2)] : args;
  try {
    await createProgram()
      .parseAsync(ordered.length > 0 ? ordered : ['app'], { from: 'user' })
      .catch(async (error: unknown) => {
        if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
        // Help has been printed, and may yet fail to arrive.
        await write('');
      });
    interruption.signal.throwIfAborted();
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof Interrupted && error.status === 0) return 0;
    const data = describe(error);
    notify(`dowser: ${data.message}`);
    const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    if (options.includes('--json')) await printJson({ error: data });
    if (error instanceof Interrupted) return error.status;
    return data.code === 'invalid-request' || data.code === 'not-found' ? WRONG_CALL : FAILURE;
  } finally {
    // An open pipe on stdin would keep the process alive.
    if (interruption.signal.aborted) process.stdin.destroy();
  }
}
