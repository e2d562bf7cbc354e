// What an app that waits in the tray costs, from /proc.
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { processTree } from './processes.ts';

/** The engine rests after 20 s, and the allocators give memory back some time after that. */
const SETTLING_MS = 40_000;
const WATCHED_MS = 20_000;

export interface IdleCost {
  /** Bytes that are its alone: what a task manager shows. */
  own: number;
  /** With its share of the program's files as well: PSS. */
  proportional: number;
  shareOfCore: number;
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** User and system time, which Linux gives in hundredths of a second. */
function cpuMs(pids: string[]): number {
  const fields = pids.map((pid) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' '));
  return 10 * sum(fields.map((field) => Number(field[11]) + Number(field[12])));
}

export async function idleCost(pid: number): Promise<IdleCost> {
  await delay(SETTLING_MS);
  const pids = processTree(String(pid)).map((each) => each.pid);
  const before = cpuMs(pids);
  await delay(WATCHED_MS);
  const shareOfCore = (cpuMs(pids) - before) / WATCHED_MS;
  const maps = pids.map((each) => readFileSync(`/proc/${each}/smaps_rollup`, 'utf8'));
  const bytes = (field: string): number =>
    1024 * sum(maps.map((map) => Number(map.match(`\\n${field}:\\s*(\\d+)`)![1])));
  return { own: bytes('Pss_Anon') + bytes('Pss_Shmem'), proportional: bytes('Pss'), shareOfCore };
}
