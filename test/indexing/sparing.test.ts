import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { forkProcess } from '../../src-main/runtime/children.ts';
import { hasModel } from '../support/model.ts';
import { FILLER, indexedVault } from '../support/vault.ts';

vi.mock('node:timers/promises', async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: vi.fn(timers.setTimeout) };
});

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

test.skipIf(!hasModel)(
  'unattended, the model is let go, and notes are still kept current and found',
  async () => {
    let running = 0;
    const spawnProcess = (script, env) => {
      const child = forkProcess(script, env);
      running++;
      child.onExit(() => running--);
      return child;
    };
    const vault = await indexedVault(FILLER, { embed: true, searchThread: true, spawnProcess });
    const { engine } = vault;
    engine.keepCurrent();
    const before = await vault.find('baking', { mode: 'vector' });
    expect([before[0], running]).toEqual(['other/bread.md', 1]);

    vi.useFakeTimers({ toFake: ['setTimeout'] });
    engine.setAttended(false);
    vi.advanceTimersByTime(60_000).useRealTimers();
    await eventually(() => running).toBe(0);

    vault.write({ 'Nights.md': 'I keep lying awake, unable to fall asleep.' });
    await eventually(async () => (await vault.find('insomnia', { mode: 'vector' }))[0]).toBe('Nights.md');
    expect((await vault.find('baking', { mode: 'vector' }))[0]).toBe(before[0]);
  },
);

test.skipIf(!hasModel)('on battery, embedding rests between its steps, and still ends', async () => {
  const vault = await indexedVault(FILLER);
  vault.engine.setOnBattery(true);
  delay.mockClear();
  const started = performance.now();
  expect((await vault.index({ embed: true })).embedded).toBeGreaterThanOrEqual(6);
  const rested = delay.mock.calls.reduce((sum, [ms]) => sum + ms, 0);
  // Both grow alike on a slow machine.
  expect(rested / (performance.now() - started)).toBeGreaterThan(0.3);
});
