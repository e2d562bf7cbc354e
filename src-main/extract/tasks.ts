import type { Task } from '../contract/note.ts';

/** A cancelled task is neither open nor done. */
export type TaskState = 'open' | 'done' | 'cancelled';

const OPEN = 'TODO DOING NOW LATER NEXT WAIT WAITING STARTED IN-PROGRESS';
const CANCELLED = /^(?:CANC|KILL|ABANDON|DROPPED|WONT|REJECTED|DECLINED)/i;

/** The words that open a task in Logseq and, as most people set it up, in Org. */
export const TASK_KEYWORDS: ReadonlyMap<string, TaskState> = new Map([
  ...OPEN.split(' ').map((keyword) => [keyword, 'open'] as const),
  ['DONE', 'done'],
]);

/** With the sequences that an Org file declares, as in `#+TODO: CALL(c) | PAID CANCELED`. */
export function orgTaskKeywords(source: string): ReadonlyMap<string, TaskState> {
  const keywords = new Map(TASK_KEYWORDS);
  for (const [, sequence] of source.matchAll(/^#\+(?:seq_|typ_)?todo:(.{0,1000})/gim)) {
    const words: string[] = sequence.replace(/\([^()]*\)/g, '').match(/\||[^\s|]+/g) ?? [];
    const firstClosed = words.includes('|') ? words.indexOf('|') : words.length - 1;
    words.forEach((word, index) => {
      if (word === '|') return;
      keywords.set(word, CANCELLED.test(word) ? 'cancelled' : index < firstClosed ? 'open' : 'done');
    });
  }
  return keywords;
}

const BOX = /^\[([ xX/])\][ \t]+\S/;

/** The state of the box that an item starts with. An empty item, as in a template, is no task. */
export function boxState(item: string): TaskState | undefined {
  const mark = BOX.exec(item)?.[1];
  return mark === undefined ? undefined : mark === ' ' || mark === '/' ? 'open' : 'done';
}

export function keywordState(item: string, keywords = TASK_KEYWORDS): TaskState | undefined {
  return keywords.get(/^\S{1,40}(?=[ \t]+\S)/.exec(item)?.[0] ?? '');
}

export function addTask(tasks: Task[], line: number, state: TaskState | undefined): void {
  if (state === 'open' || state === 'done') tasks.push({ line, done: state === 'done' });
}
