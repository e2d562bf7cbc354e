import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
} from 'node:fs';
import { dirname, relative } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../scripts/soak/rounds.ts';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { hasModel, noModelDir } from '../support/model.ts';
import { addedVault, eventually, freshBuild } from './support.ts';

const WORDS =
  "roof roofs running ran garden café naïve C++ getUserName snake_case v1.2.3 don't 東京都 boiler #home #work/plan the of".split(
    ' ',
  );
const QUERIES = [
  'roof',
  'garden boiler',
  'run',
  'gardn',
  'boi',
  '"the roof"',
  'user',
  '東京',
  'tag:home',
  'roof -cafe',
  'path:a',
  'title:roof',
];

function operationsOn(vault, random, longest) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const words = (most) => Array.from({ length: 1 + random() * most }, () => pick(WORDS)).join(' ');
  const head = () =>
    pick([
      '',
      `# ${words(2)}\n\n`,
      `---\ntitle: ${pick(['Roof', 'Plan'])}\naliases: [shed]\ntags: [home]\n---\n`,
    ]);
  const text = () =>
    pick([
      '',
      head() + words(12),
      head() + words(30),
      `${head()}${words(longest)}\n\n## Next\n\n${words(20)}`,
    ]);
  const folder = () => pick(['a', 'b', 'a/c', 'b/d', '.hidden']);
  const name = () =>
    `${folder()}/${pick(['roof', 'x', 'y', '2024-03-01'])}.${pick(['md', 'md', 'txt', 'docx'])}`;
  const existing = () => {
    const names = readdirSync(vault.notes, { recursive: true }).filter((each) => /[\\/].*\.\w+$/.test(each));
    return names.length > 0 ? vault.path(pick(names.sort())) : null;
  };
  const onFile = (work) => () => {
    const [path, to] = [existing(), vault.path(name())];
    mkdirSync(dirname(to), { recursive: true });
    if (path && path !== to) work(path, to);
  };
  const write = () => vault.write({ [name()]: text() });
  const operations = [
    write,
    write,
    write,
    write,
    onFile((path) =>
      vault.write({ [relative(vault.notes, path)]: `${readFileSync(path, 'utf8')}\n\n${words(9)}` }),
    ),
    onFile((path) => rmSync(path)),
    onFile((path) => utimesSync(path, 1e9, 1e9 + Math.floor(random() * 1e8))),
    onFile(renameSync),
    onFile(cpSync),
    () => {
      const [from, to] = [vault.path(folder()), vault.path(pick(['a', 'b', 'e', '.hidden']))];
      if (!existsSync(from) || from.startsWith(to)) return;
      rmSync(to, { recursive: true, force: true });
      renameSync(from, to);
    },
  ];
  return (count) => Array.from({ length: count }, () => pick(operations)());
}

async function answers(engine, mode) {
  const all = [];
  for (const query of QUERIES) {
    const { hits, corrections, modeUsed } = await engine.search({ query, mode, limit: 100 });
    all.push({
      query,
      modeUsed,
      corrections,
      hits: hits.map((hit) => ({ ...hit, id: 0, relevance: 0, score: hit.score.toFixed(5) })),
    });
  }
  return { all, tags: await engine.facets('tag', '') };
}

async function compare({ seed, rounds, watch = false, embed = false }) {
  const vault = await addedVault({ 'fixed.md': 'the roof' }, embed ? {} : { modelDir: noModelDir });
  const apply = operationsOn(vault, seededRandom(seed), embed ? 20 : 1500);
  const mode = embed ? 'hybrid' : 'fts';
  if (watch) vault.engine.keepCurrent({ download: false });
  for (let round = 0; round < rounds; round++) {
    for (let step = 0; step < 4; step++) {
      apply(4);
      if (!watch) await vault.engine.index({ embed });
      // Fills the searcher's caches with what is about to change.
      await answers(vault.engine, mode);
    }
    const fresh = await freshBuild(vault, { embed });
    await eventually(() => snapshot(vault.dataDir)).toEqual(fresh.contents);
    expect(await answers(vault.engine, mode)).toEqual(await answers(fresh.engine, mode));
    await fresh.engine.close();
  }
}

test.each([1, 2])('after random file operations the index equals a fresh build (seed %i)', (seed) =>
  compare({ seed, rounds: 3 }),
);

test('so it does when only the watcher tells of them', () => compare({ seed: 3, rounds: 4, watch: true }));

test.skipIf(!hasModel)('so do its vectors', () => compare({ seed: 4, rounds: 2, embed: true }), 120_000);
