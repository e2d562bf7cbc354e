// What each kind of search costs beside a plain one, on an index that is already there:
//   node bench/search-kinds.ts <data folder> [--mode fts]
import { parseArgs } from 'node:util';
import type { SearchRequest } from '../src-main/contract/request.ts';
import { withEngine } from './library.ts';
import { makeQueries } from './queries.ts';
import { percentile, printTable, say } from './support.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { mode: { type: 'string' } } });
const [dataDir] = positionals;
if (!dataDir) {
  say('Usage: node bench/search-kinds.ts <data folder> [--mode fts]');
  process.exit(2);
}

await withEngine(dataDir, async (engine) => {
  const queries = makeQueries(dataDir);
  const [warmUp, heldOut] = [queries.tuning.slice(0, 15), queries.heldOut.slice(0, 40)];
  const [{ value: key }] = await engine.propertyKeys('');
  const [keyValues, targets] = [await engine.propertyValues(key, ''), await engine.facets('links', '')];
  const nth = (facets: { value: string }[], n: number): string => facets[n % facets.length].value;
  const year = (n: number): number => 2015 + (n % 10);
  // The filters differ from one query to the next, so that they are not all answered from memory.
  const kinds: Record<string, (text: string, n: number) => SearchRequest> = {
    plain: (query) => ({ query }),
    'property value': (text, n) => ({ query: `[${key}:"${nth(keyValues, n)}"] ${text}` }),
    'property comparison': (text, n) => ({ query: `[created:>=${year(n)}-${1 + (n % 12)}] ${text}` }),
    'links:': (text, n) => ({ query: `links:"${nth(targets, n)}" ${text}` }),
    'task:open': (text) => ({ query: `task:open ${text}` }),
    'date: in words': (text, n) => ({ query: `date:"${1 + n} months ago" ${text}` }),
    'date in free text': (text, n) => ({ query: `in March ${year(n)} ${text}` }),
    'a filter in words': (_, n) => ({ query: `notes that link to ${nth(targets, n)}` }),
    AND: (text) => ({ query: text.replace(' ', ' AND ') }),
    'a filter that nothing passes': (text, n) => ({ query: `path:nowher${n} ${text}` }),
    'sorted by date': (query) => ({ query, sort: { by: 'date', descending: true } }),
    'third page': (query) => ({ query, offset: 40 }),
  };

  const times = new Map(Object.keys(kinds).map((kind) => [kind, [] as number[]]));
  for (const [kind, requestFor] of Object.entries(kinds)) {
    // An engine of its own, so that no kind finds the words already scored by another.
    await withEngine(dataDir, async (fresh) => {
      for (const some of [warmUp, heldOut]) {
        for (const [n, { text }] of some.entries()) {
          const { tookMs, degraded } = await fresh.search({
            ...requestFor(text, some === heldOut ? warmUp.length + n : n),
            mode: values.mode,
          });
          if (degraded) throw new Error(degraded.message);
          if (some === heldOut) times.get(kind)!.push(tookMs);
        }
      }
    });
  }
  const plain = percentile(times.get('plain')!, 0.5);
  say(`${(await engine.status()).passages} passages, ${heldOut.length} queries of each kind`);
  printTable([
    ['Search', 'Median, ms', 'p95, ms', 'Median, times plain'],
    ...[...times].map(([kind, all]) => [
      kind,
      ...[percentile(all, 0.5), percentile(all, 0.95), percentile(all, 0.5) / plain].map((figure) =>
        figure.toFixed(1),
      ),
    ]),
  ]);
});
