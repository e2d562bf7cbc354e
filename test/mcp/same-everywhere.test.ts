import { expect, onTestFinished, test } from 'vitest';
import { names, testHome } from '../cli/dowser.ts';
import { launchDowser } from '../desktop/launch.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { connect } from './client.ts';

test('the window, the command line and MCP give one order and the same scores', async () => {
  const home = testHome();
  await home.json(['add', home.notes]);
  const query = 'fixing the roof';

  const window = await launchDowser({ dataDir: home.dataDir, modelDir });
  onTestFinished(window.close);
  await window.search(query);
  // Without the model there is nothing to balance, and the slider is off.
  if (hasModel) await window.slide('Balance', 40);
  await window.slide('Recency', 1);
  await window.slide('Importance', 0.5);
  const weightsInWindow = async () => (await window.call('settings')).value.weights;
  await expect.poll(weightsInWindow).toMatchObject({ recency: 1, importance: 0.5 });
  const weights = await weightsInWindow();

  const { client, call } = await connect(home.env);
  onTestFinished(() => client.close());
  const flags = [
    '--recency',
    '1',
    '--importance',
    '0.5',
    ...(hasModel ? ['--alpha', `${weights.alpha}`] : []),
  ];
  const printed = await home.json(['search', query, ...flags]);
  expect(printed.modeUsed).toBe(hasModel ? 'hybrid' : 'fts');

  // Recency moves a little between one search and the next.
  const expected = printed.hits.map(({ path, score }) => ({ path, score: expect.closeTo(score, 4) }));
  expect(await window.hits()).toEqual(expected);
  expect((await call('search', { query, weights })).hits).toMatchObject(expected);
  expect(names((await home.json(['search', query])).hits)).not.toEqual(names(expected));
});
