import type { Command } from 'commander';
import type { EngineApi } from '../contract/engine-api.ts';
import type { SharedEngine, SharedEngineOptions } from '../sharing/shared-engine.ts';
import { bundledModelDir } from './installation.ts';
import { Interrupted, interruption } from './interruption.ts';
import { notify, print, printJson } from './terminal.ts';

/** What a command has to work with. */
export interface Context<Flags, Engine = EngineApi> {
  engine: Engine;
  flags: Flags & { json?: boolean };
  /** Aborted by Ctrl-C, by a request to terminate, and when the output's reader has gone. */
  signal: AbortSignal;
  /** Prints the value under --json, and otherwise the lines. */
  report: (value: unknown, lines: () => string[]) => Promise<void>;
}

/** The index survives being cut off, so a signal need not wait long for a busy worker. */
const CLOSING_MS = 5000;

/** That of a command that uses the index. */
export type SharedContext<Flags> = Context<Flags, SharedEngine>;

type Action = (this: Command) => Promise<void>;
type Work<Flags, Engine, Args extends unknown[]> = (
  context: Context<Flags, Engine>,
  ...args: Args
) => Promise<unknown>;

const ENGINE_OPTIONS = { bundledModelDir, onNotice: notify };

/** Makes the action of a command for settings and downloads, which go by its own environment. */
export function withEngine<Flags = object, Args extends unknown[] = []>(
  work: Work<Flags, EngineApi, Args>,
): Action {
  return action(work, async () => (await import('../engine.ts')).openEngine(ENGINE_OPTIONS));
}

/** Makes the action of a command that uses the index, through a running app or MCP server if there is one. */
export function withSharedEngine<Flags = object, Args extends unknown[] = []>(
  work: Work<Flags, SharedEngine, Args>,
  options: SharedEngineOptions = {},
): Action {
  return action(work, async () =>
    (await import('../sharing/shared-engine.ts')).openSharedEngine({ ...ENGINE_OPTIONS, ...options }),
  );
}

/** Opens the engine, runs the work, and closes the engine whatever happens. */
function action<Flags, Engine extends { close(): Promise<void> }, Args extends unknown[]>(
  work: Work<Flags, Engine, Args>,
  open: () => Promise<Engine>,
): Action {
  return async function () {
    const { signal } = interruption;
    const flags = this.optsWithGlobals() as Context<Flags>['flags'];
    const report: Context<Flags>['report'] = (value, lines) =>
      flags.json ? printJson(value) : print(lines());
    const engine = await open();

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
