import { test } from 'vitest';
import { PHASES, seededRandom, soakPhase } from '../../scripts/soak/rounds.ts';
import { hasModel } from '../support/model.ts';

// `npm run soak` does this 50 times.
for (const [phase, { embed }] of Object.entries(PHASES)) {
  test.skipIf(embed && !hasModel)(
    `after kill -9 during ${phase}, the next run ends with a clean run's index`,
    () => soakPhase(phase, 1, seededRandom(7)),
    120_000,
  );
}
