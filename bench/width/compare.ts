import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesIn } from '../files.ts';
import type { Options } from '../options.ts';
import { inOwnProcess, type PeakMemory, run } from '../processes.ts';
import { count, duration, megabytes, type Outcome, printSection, times } from '../report.ts';
import { printTable, say } from '../support.ts';
import { type DoorName, DOORS } from './doors.ts';
import { makeFeatures, PAIR_MODEL_KINDS, PLAIN } from './features.ts';
import { type SizedLibrary, sizedLibrary } from './sized-library.ts';
import { DURING_INDEXING, prepareVisit, type Times, type Visit, visitDoor } from './visit.ts';

const MOST_TIMES_PLAIN = 5;
const MOST_BYTES = 1e9;
const ARRIVING_NOTES = 300;
/** From this size on, the doors that start a process or rewrite the index do less, to keep the run short. */
const HUGE = 500_000;
const TYPING_SIZE = 100_000;

interface Finding {
  where: string;
  ratio: number;
  most: number;
}

function incomingFiles({ from }: Options, smallest: SizedLibrary): Visit['incoming'] {
  const names = filesIn(smallest.notes);
  const paper = join(from, '../documents/two-column-paper.pdf');
  const sample = join(import.meta.dirname, '../../resources/sample-notes/Home/Harlow quotation.pdf');
  return {
    notes: Array.from({ length: ARRIVING_NOTES }, (_, i) => join(smallest.notes, names[i % names.length])),
    scan: join(from, '../household/receipt-cafe.jpg'),
    pdf: existsSync(paper) ? paper : sample,
  };
}

/** Prints a door's table. Returns each ratio to the plain search, and each growth from size to size. */
function reportDoor(
  door: DoorName,
  sizes: number[],
  results: Times[],
  searches: string[],
): Record<'toPlain' | 'growth', Finding[]> {
  const toPlain: Finding[] = [];
  const growth: Finding[] = [];
  const note = (list: Finding[], feature: string, i: number, ratio: number, most: number): string => {
    list.push({ where: `${feature} (${door}, ${count(sizes[i])})`, ratio, most });
    return ratio > most ? `**${times(ratio)}**` : times(ratio);
  };
  const rows = Object.keys(results[0]).map((feature) => {
    const ms = results.map((result): number | undefined => result[feature]);
    const cell = (time: number | undefined, i: number): string => {
      if (time === undefined) return 'not run';
      if (!searches.includes(feature)) return duration(time);
      return `${duration(time)} (${note(toPlain, feature, i, time / results[i][PLAIN], MOST_TIMES_PLAIN)})`;
    };
    const step = (time: number | undefined, i: number): string =>
      time === undefined ? '' : note(growth, feature, i + 1, time / ms[i]!, sizes[i + 1] / sizes[i]);
    return [feature, ...ms.map(cell), ...ms.slice(1).map(step)];
  });
  printTable([
    [DOORS[door].title, ...sizes.map(count), ...sizes.slice(1).map((size) => `Growth to ${count(size)}`)],
    ...rows,
  ]);
  return { toPlain, growth };
}

function judge(work: string, target: string, findings: Finding[]): Outcome[] {
  if (findings.length === 0) return [];
  const [worst] = findings.toSorted((a, b) => b.ratio / b.most - a.ratio / a.most);
  const over = findings.filter(({ ratio, most }) => ratio > most).length;
  return [
    {
      work,
      dowser: `${over} of ${findings.length} over; worst ${times(worst.ratio)}, ${worst.where}`,
      target,
      met: over === 0,
    },
  ];
}

export async function benchWidth(options: Options): Promise<Outcome[]> {
  const { sizes, wants } = options;
  const libraries: SizedLibrary[] = [];
  for (const size of sizes) libraries.push(await sizedLibrary(size));
  await prepareVisit(libraries[0]);
  const features = makeFeatures(libraries[0]);
  const incoming = incomingFiles(options, libraries[0]);
  printSection(
    'Width',
    "Columns are passages. Past the library's own size, notes are copies under other titles, with perturbed copies " +
      `of the real vectors. A search is the median of ${features.kinds[PLAIN].length} different queries (3 with a ` +
      `process each, and 1 from ${count(HUGE)} passages), the embedding of the query included. In brackets is its ` +
      `ratio to the plain hybrid search; bold is over the target. Searches during indexing run while ${ARRIVING_NOTES} ` +
      `copied notes are read; those are the folder that is removed. The PDF is ${basename(incoming.pdf)}. The command ` +
      "line does not watch, so its changes include `dowser index --no-embed`. The window's calls are made from its " +
      'page, without drawing; typing, drawing included, is timed below them.',
  );
  const searches = [
    ...Object.keys(features.kinds).filter((kind) => ![PLAIN, ...PAIR_MODEL_KINDS].includes(kind)),
    DURING_INDEXING,
  ];
  const reports: ReturnType<typeof reportDoor>[] = [];
  const peaks: PeakMemory[] = [];
  for (const door of (Object.keys(DOORS) as DoorName[]).filter((name) => name === 'engine' || wants(name))) {
    const results: Times[] = [];
    for (const [i, library] of libraries.entries()) {
      say(`${DOORS[door].title}: ${count(sizes[i])} passages`);
      await prepareVisit(library);
      const isHuge = sizes[i] >= HUGE;
      const callsPerKind = door !== 'process' ? features.kinds[PLAIN].length : isHuge ? 1 : 3;
      const visit = {
        door,
        library,
        features,
        incoming,
        callsPerKind,
        removes: door === 'engine' || !isHuge,
      };
      const { result } = await inOwnProcess(import.meta.resolve('./visit.ts'), visitDoor, visit);
      results.push(result.times);
      if (result.peak) peaks.push(result.peak);
    }
    reports.push(reportDoor(door, sizes, results, searches));
  }
  if (peaks.length > 0)
    printTable([
      ['Peak memory of `dowser mcp`, model processes included', ...sizes.map(count)],
      ['Resident', ...peaks.map(({ resident }) => megabytes(resident))],
      ['Of that, not mapped files', ...peaks.map(({ anonymous }) => megabytes(anonymous))],
      ['Without the model processes', ...peaks.map(({ own }) => megabytes(own))],
    ]);
  if (wants('typing')) {
    say('Typing in the window');
    const { dataDir } =
      libraries[
        Math.max(
          0,
          sizes.findLastIndex((size) => size <= TYPING_SIZE),
        )
      ];
    const { stdout } = await run([process.execPath, join(import.meta.dirname, '../window.ts')], {
      DOWSER_DATA_DIR: dataDir,
    });
    console.log(`Typing in the window:\n\n${stdout.replace(/^(?=.)/gm, '- ')}`);
  }
  return [
    ...judge(
      'Each kind of search beside the plain one',
      `at most ${MOST_TIMES_PLAIN}x`,
      reports.flatMap(({ toPlain }) => toPlain),
    ),
    ...judge(
      'Growth from size to size',
      'at most linear',
      reports.flatMap(({ growth }) => growth),
    ),
    ...peaks.slice(-1).map(({ resident }) => ({
      work: `Engine memory at ${count(sizes.at(-1)!)} passages`,
      dowser: megabytes(resident),
      target: `under ${megabytes(MOST_BYTES)}`,
      met: resident < MOST_BYTES,
    })),
  ];
}
