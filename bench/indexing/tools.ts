// The programs that index a folder by keyword, each with its whole state in a folder of the benchmark's.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../options.ts';
import { installPeer, versionOf } from '../peers.ts';
import { type Command, dowser, type Finished, run } from '../processes.ts';

export interface Tool {
  name: string;
  index(notes: string): Promise<Finished>;
  rescan(): Promise<Finished>;
  /** With snippets. */
  search(query: string, hits: number): Promise<Finished>;
}

const RECOLL_PACKAGES = 'recollcmd poppler-utils antiword unrtf python3-lxml python3-chardet';

function dowserTool(state: string, name: string, command: Command): Tool {
  const call = (...args: string[]) => run([...command, ...args], { DOWSER_DATA_DIR: state });
  return {
    name,
    index: (notes) => call('add', '--no-embed', notes),
    rescan: () => call('index', '--no-embed'),
    search: (query, hits) => call('search', '--mode', 'fts', '--limit', `${hits}`, '--json', query),
  };
}

async function qmdTool(state: string): Promise<Tool> {
  // Not through its launcher, which would add the start of a second Node to its time and memory.
  const script = join(await installPeer('qmd'), '@tobilu/qmd/dist/cli/qmd.js');
  const env = { INDEX_PATH: join(state, 'index.sqlite'), QMD_CONFIG_DIR: state, XDG_CACHE_HOME: state };
  const call = (...args: string[]) => run([process.execPath, script, ...args], env);
  return {
    name: `qmd ${versionOf('qmd')}`,
    index: (notes) => call('collection', 'add', notes, '--name', 'notes'),
    rescan: () => call('update'),
    search: (query, hits) => call('search', query, '-n', `${hits}`, '--json'),
  };
}

function recollTool(state: string): Tool | null {
  const { stdout, stderr, error } = spawnSync('recollindex', ['-h'], { encoding: 'utf8' });
  if (error) {
    console.log(
      `Recoll is not installed, and is left out. On Debian: \`sudo apt-get install ${RECOLL_PACKAGES}\`.\n`,
    );
    return null;
  }
  // Its filters need the system's Python, which has their libraries.
  const rescan = () => run(['recollindex', '-c', state], { PATH: `/usr/bin:${process.env.PATH}` });
  return {
    name: (stdout + stderr).match(/Recoll \d[\d.]*/)?.[0] ?? 'Recoll',
    index(notes) {
      // Its spelling dictionary is an optional extra, and would only add to its time.
      writeFileSync(join(state, 'recoll.conf'), `topdirs = "${notes}"\nnoaspell = 1\nloglevel = 1\n`);
      return rescan();
    },
    rescan,
    search: (query, hits) => run(['recollq', '-c', state, '-n', `${hits}`, '-A', query]),
  };
}

/** Each gives null for a tool that is left out. */
export const TOOLS = {
  dowser: (state) => dowserTool(state, 'Dowser', dowser()),
  other: (state, { otherBuild }) =>
    otherBuild ? dowserTool(state, 'The other build', [process.execPath, otherBuild]) : null,
  qmd: (state, { wants }) => (wants('qmd') ? qmdTool(state) : null),
  recoll: (state, { wants }) => (wants('recoll') ? recollTool(state) : null),
} satisfies Record<string, (state: string, options: Options) => Tool | null | Promise<Tool>>;

export type ToolKey = keyof typeof TOOLS;
