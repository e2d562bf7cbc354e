import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { SignPlanes } from '../../src-main/vectors/sign-planes.ts';
import { randomNumbers, SEED } from '../support/seed.ts';

const DIMENSIONS = 384;
const SLOTS = 607;
const random = randomNumbers();
const WIDTH = DIMENSIONS / 32;
const randomQuery = () => normalise(Array.from({ length: DIMENSIONS }, () => random() - 0.5));
const levelsOf = (scan, slots) => Uint8Array.from({ length: slots }, (_, slot) => scan.levelOf(slot));

function randomPlanes() {
  const planes = new SignPlanes(DIMENSIONS);
  planes.reserve(SLOTS);
  for (let word = 0; word < SLOTS / 32; word++)
    planes.set(
      word,
      Int32Array.from({ length: 32 * WIDTH }, () => 2 ** 32 * random()),
    );
  return planes;
}

test('a visit finds the slots and the level that a look at each slot does', async () => {
  const scan = randomPlanes().scan(randomQuery(), SLOTS);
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
