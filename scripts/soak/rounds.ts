import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { indexPath } from '../../src-main/store/files.ts';
import { snapshot } from './snapshot.ts';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');

/** What the command is doing when it is killed. `edits` starts from a finished index whose notes then changed. */
export const PHASES = {
  migration: { notes: 20, embed: false, edits: false },
  words: { notes: 1200, embed: false, edits: false },
  meaning: { notes: 40, embed: true, edits: false },
  'word edits': { notes: 800, embed: false, edits: true },
  'meaning edits': { notes: 40, embed: true, edits: true },
};
export type Phase = keyof typeof PHASES;

/** The schema is made within this long of the index file's appearing. */
const MIGRATION_MS = 15;

export function seededRandom(seed: number): () => number {
  let state = (Math.abs(Math.trunc(seed)) % 2147483646) + 1;
  const next = (): number => (state = (state * 48271) % 2147483647) / 2147483647;
  // The first number from a small seed is always small.
  next();
  return next;
}

function noteText(random: () => number): string {
  const pick = (letters: string): string => letters[Math.floor(random() * letters.length)];
  const word = (): string => pick('bdfglmnprst') + pick('aeiou') + pick('dgmnpt') + pick('aeo');
  const section = (): string => `## ${word()}\n\n${Array.from({ length: 25 }, word).join(' ')}.\n`;
  return `${section()}\n${section()}`;
}

/** Runs `dowser add`, and kills it and its children this long after the index exists. Null if it was killed. */
async function add(
  notes: string,
  dataDir: string,
  embed: boolean,
  killAfterMs?: number,
): Promise<number | null> {
  const child = spawn(process.execPath, [CLI, 'add', notes, ...(embed ? [] : ['--no-embed'])], {
    env: { ...process.env, DOWSER_DATA_DIR: dataDir, DOWSER_OFFLINE: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
    detached: true,
  });
  const exit = once(child, 'exit');
  while (child.exitCode === null && !existsSync(indexPath(dataDir))) await delay(1);
  const started = performance.now();
  if (killAfterMs !== undefined && !(await Promise.race([exit, delay(killAfterMs)]))) {
    if (process.platform === 'win32') child.kill('SIGKILL');
    else process.kill(-child.pid!, 'SIGKILL');
  }
  const [status, signal] = await exit;
  if (signal === 'SIGKILL') return null;
  assert.equal(status, 0, 'dowser add failed');
  return performance.now() - started;
}

/** Kills the command `kills` times in one phase. After each, the next run must end with a clean run's index. */
export async function soakPhase(phase: Phase, kills: number, random: () => number): Promise<void> {
  const { notes: count, embed, edits } = PHASES[phase];
  const base = mkdtempSync(join(tmpdir(), 'dowser-soak-'));
  const [notes, before, clean, work] = ['notes', 'before', 'clean', 'work'].map((name) => join(base, name));
  const reset = (): void => {
    rmSync(work, { recursive: true, force: true });
    cpSync(before, work, { recursive: true });
  };
  try {
    for (const folder of [notes, before]) mkdirSync(folder);
    for (let i = 0; i < count; i++) writeFileSync(join(notes, `${i}.md`), noteText(random));
    if (edits) {
      await add(notes, before, embed);
      for (const name of readdirSync(notes)) {
        if (random() < 0.2) rmSync(join(notes, name));
        else if (random() < 0.7) writeFileSync(join(notes, name), noteText(random));
      }
    }
    const cleanMs = (await add(notes, clean, embed))!;
    const expected = snapshot(clean);
    if (embed) assert.doesNotMatch(expected.vectors, /^0 rows/, 'nothing was embedded');

    let span = phase === 'migration' ? MIGRATION_MS : cleanMs;
    for (let done = 0; done < kills;) {
      reset();
      const moment = random() * span;
      if ((await add(notes, work, embed, moment)) !== null) {
        // It finished first, which proves nothing: aim earlier.
        span = moment;
        continue;
      }
      await add(notes, work, embed);
      assert.deepEqual(
        snapshot(work),
        expected,
        `${phase}: the index differs after a kill at ${moment.toFixed()} ms`,
      );
      assert.deepEqual(
        readdirSync(work).filter((name) => name.includes('damaged')),
        [],
        'the index was set aside',
      );
      done++;
    }
  } finally {
    rmSync(base, { recursive: true, force: true });
  }
}
