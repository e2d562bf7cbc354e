// How long a very long note takes to open at its match, in the real window.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Dowser, launchDowser } from '../test/desktop/launch.ts';
import { duration, median, type Outcome } from './report.ts';

const BYTES = 5_000_000;
const TARGET_MS = 300;
const ROUNDS = 7;
const WORD = 'narwhal';
const PROSE = 'The roofer came on Monday and looked at the slates on the north side. '.repeat(6);

/** A section of each format, by its number. */
const SECTIONS: Record<string, (n: number) => string> = {
  md: (n) => `## Day ${n}\n\n${PROSE}See [[Short]], **twice**.\n\n- [ ] Call \`${n}\`\n- Pay\n\n`,
  org: (n) => `* Day ${n}\n${PROSE}See [[Short]], *twice*.\n- [ ] Call =${n}=\n- Pay\n\n`,
  txt: (n) => `Day ${n}\n\n${PROSE}\n\n`,
};

/** The match is nine tenths of the way down. */
function longNote(section: (n: number) => string): string {
  const sections = Array.from({ length: Math.ceil(BYTES / section(1000).length) }, (_, n) => section(n));
  return sections.toSpliced(sections.length * 0.9, 0, `A ${WORD} came by.\n\n`).join('');
}

/** Runs in the page: from a click on the note's result until a frame with its match in view has been painted. */
async function timeOpening(name: string): Promise<number> {
  const row = document.querySelector<HTMLElement>(`[role=row][data-path$="${name}"]`)!;
  const before = document.querySelector('.document');
  const isShown = () => {
    const mark = document.querySelector('.document mark[data-current]');
    const top = mark?.getBoundingClientRect().top ?? -1;
    return !before?.isConnected && top > 0 && top < innerHeight;
  };
  const began = performance.now();
  row.click();
  do await new Promise(requestAnimationFrame);
  while (!isShown());
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return performance.now() - began;
}

async function timeFormat({ page }: Dowser, type: string): Promise<Outcome> {
  const times = [];
  while (times.length < ROUNDS) {
    times.push(await page.evaluate(timeOpening, `Long.${type}`));
    await page.evaluate(timeOpening, 'Short.md');
    await delay(300);
  }
  return {
    work: `A 5 MB .${type} note opens at its match`,
    dowser: `${duration(median(times))}; the first time ${duration(times[0])}`,
    target: `under ${TARGET_MS} ms`,
    met: median(times) < TARGET_MS,
  };
}

export async function benchReading(): Promise<Outcome[]> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-bench-')));
  const notes = join(scratch, 'notes');
  mkdirSync(notes);
  writeFileSync(join(notes, 'Short.md'), `${WORD} ${WORD}`);
  for (const [type, section] of Object.entries(SECTIONS)) {
    writeFileSync(join(notes, `Long.${type}`), longNote(section));
  }
  const dowser = await launchDowser({ dataDir: join(scratch, 'data'), modelDir: join(scratch, 'models') });
  try {
    await dowser.addFolder(notes);
    await dowser.indexed(Object.keys(SECTIONS).length + 1, { embedded: false });
    await dowser.search(WORD);
    await dowser.preview.locator('mark').first().waitFor();
    const outcomes = [];
    for (const type of Object.keys(SECTIONS)) outcomes.push(await timeFormat(dowser, type));
    return outcomes;
  } finally {
    await dowser.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
