import { DowserError, toErrorData } from '../../contract/errors.ts';
import type { Importance } from '../../contract/settings.ts';
import type { IndexReport } from '../../contract/status.ts';
import { type SharedContext, withSharedEngine } from '../action.ts';
import { absolute } from '../arguments.ts';
import type { DowserCommand } from '../command.ts';
import { canAsk, confirm } from '../confirm.ts';
import { withProgress } from '../progress.ts';
import { parseDecimal } from '../ranking-flags.ts';
import { showPath } from '../render/hits.ts';
import { count, duration } from '../render/numbers.ts';
import { notify } from '../terminal.ts';
import { offerLanguages } from './ocr.ts';

type IndexContext = SharedContext<{ embed: boolean }>;

const NO_EMBED = [
  '--no-embed',
  'index words only, and leave meaning, scans and downloads to a later run or a running app',
] as const;

function summary({ added, updated, removed, unchanged, embedded }: IndexReport, seconds: number): string {
  const changes = Object.entries({ added, updated, removed, unchanged })
    .filter(([, notes]) => notes > 0)
    .map(([change, notes]) => `${count(notes, 'note')} ${change}`);
  if (embedded > 0) changes.push(`${count(embedded, 'passage')} embedded`);
  return `${changes.join(', ') || 'No notes found'} (${duration(seconds)}).`;
}

/** `prepare` makes the change that is to be indexed. A running app starts on it at once, and the report covers that. */
async function index(context: IndexContext, prepare?: () => Promise<unknown>): Promise<void> {
  const { engine, flags, signal, report } = context;
  const started = performance.now();
  await engine.startRun({ embed: flags.embed });
  await prepare?.();
  let hasReadScans = false;
  engine.onActivity(({ ocr }) => (hasReadScans ||= ocr !== null));
  const indexing = withProgress(context, () => engine.index({ embed: flags.embed }));
  const reassure = (): void =>
    notify('What was indexed so far is kept; `dowser index` goes on from there, as does a running app.');
  signal.addEventListener('abort', reassure);
  const done = await indexing.finally(() => signal.removeEventListener('abort', reassure));
  const { folders } = await engine.settings();
  done.notices.forEach(notify);
  if (done.skipped > 0) notify(`Skipped ${count(done.skipped, 'file')}; \`dowser status\` says why.`);
  if (hasReadScans && !flags.json) await offerLanguages(context);
  if (folders.length === 0) notify('No folders yet. Add one with `dowser add <folder>`.');
  await report(done, () => [summary(done, (performance.now() - started) / 1000)]);
}

/** A mistyped passphrase looks just like a lost one. */
async function checkKeyIsLost({ engine }: IndexContext): Promise<void> {
  const failure = await engine.status().then(() => null, toErrorData);
  if (failure?.code !== 'locked') return;
  notify(failure.message);
  if (!(await confirm('Give this index up, with its vectors and saved searches, and make a new one?')))
    throw new DowserError('cancelled', 'The index was left as it is.');
}

async function rebuild(context: SharedContext<{ embed: boolean; vectors?: boolean }>): Promise<void> {
  if (canAsk()) await checkKeyIsLost(context);
  await index(context, () => context.engine.rebuild({ vectors: context.flags.vectors }));
}

async function mark(
  { engine, flags, report }: SharedContext<{ part?: string }>,
  given: string,
  level: string,
): Promise<void> {
  const path = absolute(given);
  const number = parseDecimal(level);
  const importance = level === 'none' ? null : ((Number.isNaN(number) ? level : number) as Importance);
  await engine.setImportance(path, importance, flags.part);
  const shown = showPath(flags.part === undefined ? path : `${path} › ${flags.part}`);
  await report({ path, part: flags.part ?? null, importance }, () => [
    importance === null ? `Took the mark off ${shown}.` : `Marked ${shown} as ${importance}.`,
  ]);
}

export function addIndexCommands(program: DowserCommand): void {
  program
    .command('add')
    .description('remember folders and index them: words first, then meaning, then scans')
    .argument('<folder...>', 'Dowser only ever reads it')
    .option(...NO_EMBED)
    .option('--no-ocr', 'never read the pictures and scans in these folders')
    .json()
    .examples('dowser add ~/Notes ~/Documents/Papers')
    .action(
      withSharedEngine(async (context: SharedContext<{ embed: boolean; ocr: boolean }>, given: string[]) => {
        const { engine, flags } = context;
        const folders = given.map(absolute);
        await index(context, async () => {
          await engine.addFolders(folders);
          if (!flags.ocr)
            await engine.updateSettings({
              withoutOcr: [...(await engine.settings()).withoutOcr, ...folders],
            });
        });
      }),
    );

  program
    .command('index')
    .description('bring the index up to date')
    .option(...NO_EMBED)
    .json()
    // Most runs find little to do, and would wait longer for a thread than for the scan.
    .action(withSharedEngine((context: IndexContext) => index(context), { indexThread: false }));

  program
    .command('remove')
    .description('forget a folder and erase its text from the index')
    .argument('<folder>', 'its files are not touched')
    .json()
    .examples('dowser remove ~/Documents/Papers')
    .action(
      withSharedEngine(async ({ engine, report }, folder: string) => {
        const path = absolute(folder);
        await engine.removeFolder(path);
        await report({ removed: path }, () => [`Removed ${showPath(path)} from the index.`]);
      }),
    );

  program
    .command('rebuild')
    .description('read every file again; folders, marks, settings and vectors stay')
    .option('--vectors', 'drop the vectors too, and embed everything again')
    .option(...NO_EMBED)
    .json()
    .action(withSharedEngine(rebuild));

  program
    .command('mark')
    .description('set the importance of a note or a folder')
    .argument('<path>', 'a note or a folder; the mark is kept in the settings, not in the file')
    .argument('<importance>', 'vital, standard, trivial, a number from 0 to 1, or none')
    .option('--part <part>', 'the note inside that file, as a hit gives it')
    .json()
    .examples('dowser mark ~/Notes/will.md vital', 'dowser mark ~/Notes/clippings 0.1')
    .action(withSharedEngine(mark));
}
