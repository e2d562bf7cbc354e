// Runs Dowser beside its peers. Markdown goes to stdout, and progress to stderr.
import { benchEmbedding } from './embedding.ts';
import { benchEveryday } from './everyday.ts';
import { benchDocuments, benchIndexing } from './indexing/compare.ts';
import { benchMemory } from './indexing/memory.ts';
import { ensureLibrary } from './library.ts';
import { type Options, OPTIONS_HELP, readCommandLine } from './options.ts';
import { timed } from './processes.ts';
import { duration, type Outcome, printMachine, printOutcomes } from './report.ts';
import { benchRetrieval } from './retrieval/compare.ts';
import { say } from './support.ts';
import { benchChanges } from './upkeep/changes.ts';
import { benchEncryption } from './upkeep/encryption.ts';
import { benchRemoval } from './upkeep/removal.ts';
import { benchCommands } from './waits/commands.ts';
import { benchEarlyMeaning } from './waits/early-meaning.ts';
import { benchWidth } from './width/compare.ts';

const PARTS: Record<string, { run(options: Options): Promise<Outcome[]>; needsLibrary?: boolean }> = {
  commands: { run: benchCommands, needsLibrary: true },
  'early-meaning': { run: benchEarlyMeaning },
  retrieval: { run: benchRetrieval, needsLibrary: true },
  indexing: { run: benchIndexing },
  documents: { run: benchDocuments },
  memory: { run: benchMemory },
  embedding: { run: benchEmbedding, needsLibrary: true },
  everyday: { run: benchEveryday, needsLibrary: true },
  changes: { run: benchChanges },
  encryption: { run: benchEncryption, needsLibrary: true },
  removal: { run: benchRemoval, needsLibrary: true },
  width: { run: benchWidth, needsLibrary: true },
};

function readCall(): ReturnType<typeof readCommandLine> {
  try {
    const { parts, options } = readCommandLine();
    const unknown = parts.find((part) => !Object.hasOwn(PARTS, part));
    if (unknown) throw new Error(`${unknown} is not a part of the benchmark`);
    return { parts: parts.length > 0 ? parts : Object.keys(PARTS), options };
  } catch (error) {
    say(
      `${(error as Error).message}\n\nUsage: npm run bench -- [${Object.keys(PARTS).join('|')}]...\n${OPTIONS_HELP}`,
    );
    process.exit(2);
  }
}

const { parts, options } = readCall();
printMachine();
if (parts.some((part) => PARTS[part].needsLibrary)) await ensureLibrary(options);
const outcomes: Outcome[] = [];
for (const part of parts) {
  // One part's failure should not cost the figures of the others.
  try {
    const ms = await timed(async () => outcomes.push(...(await PARTS[part].run(options))));
    say(`The ${part} part took ${duration(ms)}`);
  } catch (error) {
    console.error(error);
    outcomes.push({ work: `The ${part} part`, dowser: 'failed to run', target: '', met: false });
    process.exitCode = 1;
  }
}
printOutcomes(outcomes);
