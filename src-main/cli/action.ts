import type { Command } from 'commander';
import type { EngineApi } from '../contract/engine-api.ts';
import { bundledModelDir } from './installation.ts';
import { Interrupted, interruption } from './interruption.ts';
import { notify, print, printJson } from './terminal.ts';

/** What a command has to work with. */
export interface Context<Flags> {
  engine: EngineApi;
  flags: Flags & { json?: boolean };
  /** Aborted by Ctrl-C, by a request to terminate, and when the output's reader has gone. */
  signal: AbortSignal;
  /** Prints the value under --json, and otherwise the lines. */
  report: (value: unknown, lines: () => string[]) => Promise<void>;
}

/** The index survives being cut off, so a signal need not wait long for a busy worker. */
const CLOSING_MS = 5000;

/** Makes a command's action: opens the engine, runs the work, and closes the engine whatever happens. */
export function withEngine<Flags = object, Args extends unknown[] = []>(
  work: (context: Context<Flags>, ...args: Args) => Promise<unknown>,
  { searchThread = false, indexThread = true, isForMcp = false } = {},
): (this: Command) => Promise<void> {
  return async function () {
    const { signal } = interruption;
    const flags = this.optsWithGlobals() as Context<Flags>['flags'];
    const report: Context<Flags>['report'] = (value, lines) =>
      flags.json ? printJson(value) : print(lines());
    const { openEngine } = await import('../engine.ts');
    const engine = openEngine({ searchThread, indexThread, isForMcp, bundledModelDir, onNotice: notify });

    const interrupted = new Promise((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
    });
    const stopOn = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
    for (const [name, status] of Object.entries(stopOn)) {
      process.on(name, () => {
        interruption.abort(new Interrupted(status));
        setTimeout(() => process.exit(status), CLOSING_MS).unref();
      });
    }
    try {
      await Promise.race([
        interrupted,
        work({ engine, flags, signal, report }, ...(this.processedArgs as Args)),
      ]);
    } finally {
      await engine.close();
    }
  };
}
