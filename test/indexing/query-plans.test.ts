import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Connection } from '../../src-main/store/database.ts';
import { FILLER } from '../support/vault.ts';
import { addedVault, indexerOf } from './support.ts';

test('no statement that runs for each changed note walks a whole table', async () => {
  const vault = await addedVault(FILLER);
  const indexer = indexerOf(vault);
  await indexer.reconcile();
  const batch = indexer.nextToEmbed({ fingerprint: 'any', dimensions: 384 });
  indexer.saveVectors(
    'any',
    batch,
    batch.texts.map(() => new Float32Array(384).fill(384 ** -0.5)),
  );

  const statement = vi.spyOn(Connection.prototype, 'statement');
  vault.write({ 'other/bread.md': 'walrus', 'other/chess.md': 'heron', 'other/knots.md': 'otter' });
  for (const name of ['camera', 'stars', 'paint']) rmSync(vault.path(`other/${name}.md`));
  await indexer.reconcile();
  const calls = Map.groupBy(statement.mock.calls, ([sql]) => sql);
  const [db] = statement.mock.contexts;
  statement.mockRestore();

  const perNote = [...calls].filter(([, { length }]) => length >= 6).map(([sql]) => sql);
  expect(perNote.join()).toContain('INTO released');
  for (const sql of perNote) {
    const parameters = (sql.match(/\?/g) ?? []).map(() => 1);
    const plan = db.rows(`EXPLAIN QUERY PLAN ${sql}`, ...parameters).map(({ detail }) => detail);
    expect(plan.join(), sql).not.toMatch(
      /SCAN (d|s|documents|sources|names|links|properties|pieces|blocks|passages|vectors|words)\b/,
    );
  }
});
