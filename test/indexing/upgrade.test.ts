import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { indexPath } from '../../src-main/store/files.ts';
import { names, testHome } from '../cli/dowser.ts';
import { hasModel } from '../support/model.ts';
import { RELEASED_FOLDER, RELEASED_NOTES } from './released/notes.ts';
import {
  anotherEngine,
  bytesOf,
  canBeDenied,
  engineProcess,
  freshBuild,
  modelSpy,
  withIndex,
} from './support.ts';

const fixture = (name) => readFileSync(join(import.meta.dirname, 'released', name));

/** The released data folder, with its paths turned to a copy of its notes. */
function releasedHome() {
  const home = testHome(RELEASED_NOTES);
  const moved = (path) => path.replace(RELEASED_FOLDER, () => home.notes).replaceAll('/', sep);
  mkdirSync(home.dataDir);
  writeFileSync(indexPath(home.dataDir), gunzipSync(fixture('index.sqlite.gz')));
  withIndex(home, (db) => db.function('moved', moved).exec('UPDATE notes SET path = moved(path)'));
  const settings = String(fixture('settings.json')).replace(/"(\/home.*?)"/g, (_, path) =>
    JSON.stringify(moved(path)),
  );
  writeFileSync(join(home.dataDir, 'settings.json'), settings);
  return home;
}

const vectorsOf = (home) => withIndex(home, (db) => db.prepare('SELECT id FROM vectors').pluck().all());

async function expectWhole(home, engine) {
  const FOUND = {
    'cracked slate': 'roof.md',
    '"attic has stayed"': 'roof.md',
    'tag:house': 'roof.md',
    'title:slates': 'roof.md',
    thermoc: 'boiler.txt',
    thermocuople: 'boiler.txt',
    cafe: 'café.md',
    東京: 'café.md',
    'pruning pears': 'journal.md',
    'ext:html': 'soup.html',
    broken: 'broken.docx',
    empty: 'empty.md',
  };
  for (const [query, name] of Object.entries(FOUND))
    expect.soft(names((await engine.search({ query, mode: 'fts' })).hits), query).toEqual([name]);
  expect((await engine.search({ query: 'walrus', mode: 'fts' })).hits).toEqual([]);
  expect(await engine.readNote(home.path('roof.md'))).toMatchObject({ title: 'Roof repairs', mark: 'vital' });
  expect(await engine.readNote(home.path('Recipes/bread.md'))).toMatchObject({ importance: 0.1 });
  expect(await engine.settings()).toMatchObject({ folders: [home.notes], ignore: ['drafts/'] });
}

test('a released index answers at once, and ends as a fresh build does', async () => {
  const home = releasedHome();
  const engine = anotherEngine(home);
  await expectWhole(home, engine);
  await engine.index({ embed: false });
  await expectWhole(home, engine);
  const { blocks, terms, words, names: keys, properties, links } = snapshot(home.dataDir);
  expect((await freshBuild({ ...home, engine })).contents).toMatchObject({
    blocks,
    terms,
    words,
    names: keys,
    properties,
    links,
  });
});

test.runIf(hasModel)('its vectors answer at once, and only the new cards are embedded', async () => {
  const home = releasedHome();
  const before = vectorsOf(home);
  const spy = modelSpy();
  const engine = anotherEngine(home, spy);
  const { hits, modeUsed } = await engine.search({ query: 'a scary movie', mode: 'vector' });
  expect([modeUsed, names(hits)[0]]).toEqual(['vector', 'Alien ★★★★.md']);
  await engine.index({ embed: true });
  expect(vectorsOf(home)).toEqual(expect.arrayContaining(before));
  expect(spy.passages.filter((text) => !/^(.*\nbuilder: |[\p{L} ,★]+(\n|$))/u.test(text))).toEqual([]);
  expect(spy.passages.length).toBeLessThan(10);
});

test('a kill at any step of the upgrade loses nothing, and the index is then encrypted in place', async () => {
  const home = releasedHome();
  const before = vectorsOf(home);
  const log = `${indexPath(home.dataDir)}-wal`;
  const logBytes = () => statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  // First in the change of format, then while the notes are read again.
  for (const bytes of [1, 600_000]) {
    const child = home.start(['index', '--no-embed']);
    const exit = once(child, 'exit');
    while (child.exitCode === null && logBytes() < bytes) await new Promise(setImmediate);
    child.kill('SIGKILL');
    await exit;
    const engine = anotherEngine(home);
    await expectWhole(home, engine);
    await engine.close();
    expect(vectorsOf(home)).toEqual(before);
  }
  const { engine } = engineProcess(home, { env: { DOWSER_KEY: 'correct horse' } });
  await engine.index({ embed: false });
  await expectWhole(home, engine);
  expect(await engine.status()).toMatchObject({ encrypted: true, embedded: before.length });
  expect(bytesOf(home).includes('thermocouple')).toBe(false);
});

test.runIf(canBeDenied)('in a read-only folder it is left as it is, and the error says why', async () => {
  const home = releasedHome();
  const path = indexPath(home.dataDir);
  const before = readFileSync(path);
  chmodSync(path, 0o400);
  chmodSync(home.dataDir, 0o500);
  const { engine } = engineProcess(home, { obeysPermissions: true });
  const outcome = await engine.search({ query: 'slates', mode: 'fts' }).catch(({ message }) => message);
  chmodSync(home.dataDir, 0o700);
  expect(outcome).toMatch(/earlier Dowser.*writable/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('format 1, which was never released, is rebuilt', async () => {
  const home = releasedHome();
  withIndex(home, (db) => db.exec('ALTER TABLE notes DROP COLUMN properties; PRAGMA user_version = 1'));
  await expectWhole(home, anotherEngine(home));
});
