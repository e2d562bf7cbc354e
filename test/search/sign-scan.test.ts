import { availableParallelism } from 'node:os';
import * as fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { HELPER, SignPlanes } from '../../src-main/vectors/sign-planes.ts';
import { randomNumbers, SEED } from '../support/seed.ts';

const DIMENSIONS = 384;
const SLOTS = HELPER.leastSlots + 7;
const random = randomNumbers();
const bits = Uint8Array.from({ length: (2 * SLOTS * DIMENSIONS) / 8 }, () => 256 * random());
const randomQuery = () => normalise(Array.from({ length: DIMENSIONS }, () => random() - 0.5));
const levelsOf = (scan, slots) => Uint8Array.from({ length: slots }, (_, slot) => scan.levelOf(slot));

function fill(planes, from, to) {
  planes.reserve(to);
  for (let slot = from; slot < to; slot++) planes.set(slot, bits, (slot * DIMENSIONS) / 8);
  return planes;
}

const alone = fill(new SignPlanes(DIMENSIONS), 0, 2 * SLOTS);
function scanAlone(query, slots) {
  alone.close();
  return alone.startScan(query, slots)();
}
afterAll(() => alone.close());

test('a visit finds the slots and the level that a look at each slot does', async () => {
  const scan = scanAlone(randomQuery(), SLOTS);
  const levels = [...levelsOf(scan, 600).entries()];
  const level = fc.oneof(fc.integer({ min: 24, max: 36 }), fc.constantFrom(0, 63));
  await fc.assert(
    fc.property(fc.nat(400), fc.nat(150), level, fc.nat(3), (first, more, least, span) => {
      const end = first + 1 + more;
      const visited = [];
      const below = scan.visit(first, end, least, least + span, (...found) => visited.push(found));
      const inRange = levels.slice(first, end);
      expect(visited).toEqual(inRange.filter(([, each]) => each >= least && each <= least + span));
      expect(below).toBe(Math.max(-1, ...inRange.map(([, each]) => each).filter((each) => each < least)));
    }),
    { seed: SEED, numRuns: 1000 },
  );
});

test.runIf(availableParallelism() > 1)('a helper thread takes part, and changes no result', async () => {
  const planes = fill(new SignPlanes(DIMENSIONS), 0, SLOTS);
  for (const slots of [SLOTS, 2 * SLOTS]) {
    // More slots need new memory, and so a new helper.
    fill(planes, SLOTS, slots);
    for (let i = 0; i < HELPER.afterScans; i++) planes.startScan(randomQuery(), slots);
    await vi.waitFor(() => expect([...planes.counting.state.subarray(0, 2)]).toEqual([0, 0]), 20_000);
    for (let i = 0; i < 60; i++) {
      const query = randomQuery();
      const found = levelsOf(planes.startScan(query, slots)(), slots);
      expect(Buffer.compare(found, levelsOf(scanAlone(query, slots), slots))).toBe(0);
    }
  }
  planes.close();
});
