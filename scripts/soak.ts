// Behind `npm run soak [-- --kills 50 --seed 1]`: kill -9 at random moments must never change the final index.
import { parseArgs } from 'node:util';
import { type Phase, PHASES, seededRandom, soakPhase } from './soak/rounds.ts';

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '50' }, seed: { type: 'string', default: `${Date.now()}` } },
});
for (const [name, value] of Object.entries(values)) {
  if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} must be a whole number above 0`);
}

const phases = Object.keys(PHASES) as Phase[];
const each = Math.ceil(Number(values.kills) / phases.length);
const random = seededRandom(Number(values.seed));
console.log(`Seed ${values.seed}`);
for (const phase of phases) {
  await soakPhase(phase, each, random);
  console.log(`${phase}: ${each} kills, and each time the same index as a clean run`);
}
