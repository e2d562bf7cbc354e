import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { documentsOf } from './reading.ts';
import { SIZED } from './sized.ts';

const RUNS = Number(process.env.DOWSER_FUZZ_RUNS ?? 25);
const damage = fc.record({
  changes: fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 10, 0x22, 0x3c, 0x7f, 0xff)), { maxLength: 8 }),
  cut: fc.option(fc.nat(), { freq: 2 }),
});

test.each(SIZED)('damage to $name is never thrown, and leaves addresses unique', async ({ name, make }) => {
  const sound = Buffer.from(await make(2));
  const notes = (await documentsOf(name, sound)).filter(({ note }) => note?.text.includes('roofer'));
  expect(notes).not.toEqual([]);

  const property = fc.asyncProperty(damage, async ({ changes, cut }) => {
    const file = Buffer.from(sound);
    for (const [at, byte] of changes) file[at % file.length] = byte;
    const parts = (
      await documentsOf(name, file.subarray(0, cut === null ? undefined : cut % file.length))
    ).map(({ part }) => part);
    expect(parts.at(-1)).toBeNull();
    expect(new Set(parts).size).toBe(parts.length);
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
});
