// The ways into the engine, behind one interface.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { SearchRequest } from '../../src-main/contract/request.ts';
import type { Degraded, HitRef } from '../../src-main/contract/response.ts';
import { defaultModelDir, openEngine } from '../../src-main/engine.ts';
import { dowser, environment, type PeakMemory, run, watchMemory } from '../processes.ts';
import type { Call } from './features.ts';

export interface Answer {
  hits?: HitRef[];
  degraded?: Degraded | null;
  error?: { message: string };
}

export interface Door {
  /** Null if the door has no such call. */
  call(call: Call): Promise<Answer | null>;
  /** For a door that does not watch the folders. */
  reindex?(...flags: string[]): Promise<unknown>;
  removeFolder?(folder: string): Promise<unknown>;
  /** For a door whose process is the built engine and little else. */
  peakMemory?(): PeakMemory;
  close?(): Promise<unknown>;
}

/** Set up as the app sets it up. */
function engineDoor(dataDir: string): Door {
  const engine = openEngine({ dataDir, searchThread: true });
  engine.keepCurrent({ download: false });
  return {
    call: (call) =>
      call.method === 'related' ? engine.related(call.request) : engine[call.method](call.request),
    removeFolder: engine.removeFolder,
    close: engine.close,
  };
}

const commandLine =
  (dataDir: string) =>
  (...args: string[]) =>
    run(dowser(...args), { DOWSER_DATA_DIR: dataDir });

function startBatch(dataDir: string, command: string) {
  const [program, ...args] = dowser(command, '--batch');
  const child = spawn(program, args, {
    env: environment({ DOWSER_DATA_DIR: dataDir }),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const output: AsyncIterator<string> = child.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  return {
    async send(request: SearchRequest): Promise<Answer> {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      let line = '';
      while (!line.endsWith('\n')) {
        const { value, done } = await output.next();
        if (done) throw new Error(`dowser ${command} --batch ended early.`);
        line += value;
      }
      return JSON.parse(line) as Answer;
    },
    close: () => (child.stdin.end(), child.stdout.destroy(), closed),
  };
}

function batchDoor(dataDir: string): Door {
  const batches: Record<string, ReturnType<typeof startBatch>> = {};
  return {
    call: async ({ method, request }) =>
      method === 'related' ? null : (batches[method] ??= startBatch(dataDir, method)).send(request),
    reindex: (...flags) => commandLine(dataDir)('index', ...flags),
    close: () => Promise.all(Object.values(batches).map((batch) => batch.close())),
  };
}

function processDoor(dataDir: string): Door {
  const cli = commandLine(dataDir);
  const argumentsOf = ({ query, weights, ...options }: SearchRequest): string[] => [
    ...Object.entries({ ...options, ...weights }).map(([name, value]) =>
      value === true ? `--${name}` : `--${name}=${value}`,
    ),
    '--',
    query!,
  ];
  return {
    async call({ method, request }) {
      const { stdout } = await cli(
        method,
        '--json',
        ...(method === 'related' ? [request.path] : argumentsOf(request)),
      );
      return JSON.parse(stdout) as Answer;
    },
    reindex: (...flags) => cli('index', ...flags),
    removeFolder: (folder) => cli('remove', folder),
  };
}

async function mcpDoor(dataDir: string): Promise<Door> {
  const { Client } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const [command, ...args] = dowser('mcp');
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const transport = new StdioClientTransport({
    command,
    args,
    env: environment({ DOWSER_DATA_DIR: dataDir }),
  });
  await client.connect(transport);
  return {
    call: async ({ method, request }) =>
      (await client.callTool({ name: method, arguments: request })).structuredContent as Answer,
    peakMemory: watchMemory(transport.pid!),
    close: () => client.close(),
  };
}

/** What is used of the tests' launcher, which is not type-checked. */
interface Launcher {
  launchDowser(options: { dataDir: string; modelDir: string }): Promise<{
    call(method: string, ...args: unknown[]): Promise<{ value?: Answer; error?: Answer['error'] }>;
    close(): Promise<void>;
  }>;
}

async function windowDoor(dataDir: string): Promise<Door> {
  const { launchDowser }: Launcher = await import(import.meta.resolve('../../test/desktop/launch.ts'));
  const app = await launchDowser({ dataDir, modelDir: defaultModelDir() });
  let questions = 0;
  const send = async (method: string, ...args: unknown[]): Promise<Answer> => {
    const { value, error } = await app.call(method, ...args);
    if (error) throw new Error(error.message);
    return value!;
  };
  return {
    call: ({ method, request }) =>
      method === 'ask'
        ? send(method, ++questions, request)
        : send(method, method === 'related' ? { path: request.path, part: null } : request),
    removeFolder: (folder) => send('removeFolder', folder),
    close: app.close,
  };
}

export const DOORS = {
  engine: { title: 'The engine', open: engineDoor },
  batch: { title: 'Command line, --batch', open: batchDoor },
  process: { title: 'Command line, a process each', open: processDoor },
  mcp: { title: 'MCP', open: mcpDoor },
  window: { title: "The window's calls", open: windowDoor },
};
export type DoorName = keyof typeof DOORS;
