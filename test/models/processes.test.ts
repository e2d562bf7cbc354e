import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PAIR_MODEL } from '../../src-main/models/descriptors.ts';
import { Embedder } from '../../src-main/models/embedder.ts';
import { PairScorer } from '../../src-main/models/pair-scorer.ts';
import { eventually, modelSpy } from '../indexing/support.ts';
import { hasModel, hasPairModel, modelDir } from '../support/model.ts';
import { installedFolder, MODEL } from './support.ts';

const ready = { model: MODEL, folder: installedFolder };

function closing(service) {
  onTestFinished(() => service.close());
  return service;
}

describe.skipIf(!hasModel)('queries go on', () => {
  test.each([1, 1000])('when a passage crashes its process, in a backlog of %i', async (backlog) => {
    const embedder = closing(new Embedder(modelSpy((child) => child.kill()).spawnProcess));
    await expect(embedder.embedPassages(ready, ['A walrus.'], backlog)).rejects.toThrow('stopped');
    expect(embedder.recentCrash(MODEL)).toBeNull();
    const query = embedder.embedQuery(ready, 'heron');
    await expect(embedder.embedPassages(ready, ['A walrus.'], backlog)).rejects.toThrow('stopped');
    expect((await query).vector).toHaveLength(384);
  });

  test('with one model while passages go through another', async () => {
    const spy = modelSpy();
    const embedder = closing(new Embedder(spy.spawnProcess));
    const other = { ...ready, model: { ...MODEL, id: 'other', passagePrefix: 'passage: ' } };
    for (const text of ['walrus', 'heron', 'otter']) {
      const [[passage], query] = await Promise.all([
        embedder.embedPassages(other, [text]),
        embedder.embedQuery(ready, text),
      ]);
      expect(passage).not.toEqual(query.vector);
    }
    await eventually(() => spy.running.size).toBe(2);
    expect(spy.started).toBe(3);
  });
});

test.skipIf(!hasPairModel)('the pair model gives its published scores, and is let go when idle', async () => {
  const spy = modelSpy();
  const score = closing(new PairScorer(spy.spawnProcess, 50)).open(join(modelDir, PAIR_MODEL.folder));
  // The example on the model's own page, where the weights at full precision give 8.61 and -4.32.
  const [answer, other] = await score('How many people live in Berlin?', [
    'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
    'Berlin is well known for its museums.',
  ]);
  expect([answer, other]).toEqual([expect.closeTo(8.61, 0), expect.closeTo(-4.32, 0)]);
  await eventually(() => spy.running.size).toBe(0);
  expect(await score('Who?', ['word '.repeat(2000)])).toEqual([expect.any(Number)]);
});
