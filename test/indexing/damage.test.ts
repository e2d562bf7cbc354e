import { cpSync, existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../scripts/soak/rounds.ts';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { Repair } from '../../src-main/engine/repair.ts';
import { connectLocally } from '../../src-main/runtime/rpc.ts';
import { Connection } from '../../src-main/store/database.ts';
import { indexPath } from '../../src-main/store/files.ts';
import { formatAfter, MIGRATIONS } from '../../src-main/store/migrations.ts';
import { FILLER, indexedVault } from '../support/vault.ts';
import {
  addedVault,
  anotherEngine,
  engineProcess,
  eventually,
  holding,
  onWindows,
  pathsHolding,
  plugIn,
  watchedVault,
  withIndex,
} from './support.ts';

const PAGE = 16384;

function overwrite(path, from, to) {
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0xa5, from, to), { flag: 'r+' });
}

const DAMAGE = {
  header: (path) => overwrite(path, 0, 100),
  'middle pages': (path) => overwrite(path, 2 * PAGE, statSync(path).size - PAGE),
  truncation: (path) => truncateSync(path, 3 * PAGE),
};

describe('a damaged index', () => {
  const FINDERS = {
    search: (engine) => pathsHolding(engine, 'bowline'),
    status: (engine) => engine.status(),
    index: (engine) => engine.index({ embed: false }),
  };

  test.each(Object.keys(DAMAGE))(
    '(%s) is set aside and rebuilt by whatever finds it, and settings survive',
    async (kind) => {
      const vault = await indexedVault(FILLER);
      await vault.engine.setImportance(vault.path('other/knots.md'), 'vital');
      const settings = await vault.engine.updateSettings({ ignore: ['drafts/'] });
      await vault.engine.close();
      const whole = snapshot(vault.dataDir);
      const aside = join(vault.dataDir, 'index.damaged.sqlite');
      for (const find of Object.values(FINDERS)) {
        rmSync(aside, { force: true });
        DAMAGE[kind](indexPath(vault.dataDir));
        const engine = anotherEngine(vault);
        // Several callers may meet the damage at once.
        await Promise.all([find(engine), find(engine)]);
        expect(await pathsHolding(engine, 'bowline')).toEqual([vault.path('other/knots.md')]);
        expect(await engine.settings()).toEqual(settings);
        await engine.close();
        expect(existsSync(aside)).toBe(true);
        expect(snapshot(vault.dataDir)).toEqual(whole);
      }
    },
  );

  test('is rebuilt when only the stored text is garbled, which SQLite cannot see', async () => {
    const vault = await indexedVault(FILLER);
    withIndex(vault, (db) => db.exec("UPDATE blocks SET content = x'20ffffffff'"));
    expect(await holding(vault, 'bowline')).toEqual(['other/knots.md']);
  });

  test('is mentioned once by the call that follows, and for a while by status', async () => {
    const vault = await indexedVault(FILLER);
    await vault.engine.close();
    DAMAGE.header(indexPath(vault.dataDir));
    const engine = anotherEngine(vault);
    expect((await engine.index({ embed: false })).notices).toEqual([expect.stringMatching(/was damaged/)]);
    expect((await engine.index({ embed: false })).notices).toEqual([]);
    expect((await engine.status()).problems).toContainEqual(expect.objectContaining({ kind: 'repaired' }));
  });

  const LIVE = { ...DAMAGE, deletion: (path) => rmSync(path), emptying: (path) => truncateSync(path, 0) };
  test.skipIf(onWindows).each(Object.keys(LIVE))('(%s) is rebuilt while the app runs', async (kind) => {
    const vault = await addedVault(FILLER);
    await vault.index();
    await vault.engine.close();
    const { engine } = engineProcess(vault, { env: { DOWSER_MODEL_DIR: vault.base } });
    await engine.keepCurrent({ download: false });
    await engine.index({ embed: false });
    expect(await pathsHolding(engine, 'bowline')).toHaveLength(1);
    LIVE[kind](indexPath(vault.dataDir));
    vault.write({ 'a.md': 'walrus' });
    await eventually(async () => [
      ...(await pathsHolding(engine, 'walrus')),
      ...(await pathsHolding(engine, 'varnish')),
    ]).toHaveLength(2);
    await eventually(async () => (await engine.status()).notes).toBe(7);
  });
});

test("only SQLite's errors start a check of the whole index, and an error keeps its stack", async () => {
  const isDamaged = vi.fn(async () => false);
  const repair = new Repair({ dataDir: '/no/data', indexer: () => ({ isDamaged }) });
  const service = connectLocally(() => ({
    slipUp: (nothing) => nothing.length,
    query: () => new Database(':memory:').exec('NOT SQL'),
  }));
  await expect(repair.retrying(service.slipUp)).rejects.toHaveProperty(
    'stack',
    expect.stringMatching(/TypeError.*slipUp/s),
  );
  expect(isDamaged).not.toHaveBeenCalled();
  await expect(repair.retrying(service.query)).rejects.toThrow('syntax');
  expect(isDamaged).toHaveBeenCalledOnce();
});

describe('versions', () => {
  const version = (vault) => withIndex(vault, (db) => db.pragma('user_version', { simple: true }));

  test('migrations run in order, once, and all or not at all', async () => {
    const vault = await indexedVault(FILLER);
    const run = (sql) => (db) => db.exec(sql);
    const later = [
      ...MIGRATIONS,
      run('CREATE TABLE extra (n)'),
      run('INSERT INTO extra SELECT count(*) FROM documents'),
    ];
    expect(() => Connection.forWriting(vault.dataDir, [...later, run('NOT SQL')])).toThrow('syntax');
    expect(version(vault)).toBe(formatAfter(MIGRATIONS));
    for (let i = 0; i < 2; i++) Connection.forWriting(vault.dataDir, later).close();
    expect(version(vault)).toBe(formatAfter(later));
    expect(withIndex(vault, (db) => db.prepare('SELECT n FROM extra').pluck().all())).toEqual([6]);
  });

  test('a newer index is refused by every call, and left as it was', async () => {
    const vault = await indexedVault(FILLER);
    await vault.engine.close();
    withIndex(vault, (db) => db.pragma('user_version = 99'));
    const bytes = () =>
      ['index.sqlite', 'settings.json'].map((name) => readFileSync(join(vault.dataDir, name), 'hex'));
    const before = bytes();
    const engine = anotherEngine(vault);
    for (const call of [
      () => engine.search({ query: 'bowline', mode: 'fts' }),
      () => engine.status(),
      () => engine.index({ embed: false }),
      () => engine.rebuild(),
      () => engine.addFolders([vault.base]),
      () => engine.removeFolder(vault.notes),
    ]) {
      await expect(call()).rejects.toMatchObject({ code: 'newer-version' });
    }
    await engine.close();
    expect(bytes()).toEqual(before);
  });

  test('damaged settings that are deleted give way to the last good ones', async () => {
    const vault = await indexedVault(FILLER);
    await vault.engine.setImportance(vault.path('other/knots.md'), 'vital');
    const good = await vault.engine.settings();
    const path = join(vault.dataDir, 'settings.json');
    writeFileSync(path, '{"folders": [');
    await expect(vault.engine.index({ embed: false })).rejects.toThrow(/delete it to go back/);
    rmSync(path);
    expect(await vault.engine.index({ embed: false })).toMatchObject({ removed: 0, unchanged: 6 });
    expect(await vault.engine.settings()).toEqual(good);

    // With the copy gone too, the entries wait for their folder to be added again.
    rmSync(join(vault.dataDir, 'settings.last-good.json'));
    await vault.engine.index({ embed: false });
    expect(await vault.index()).toMatchObject({ added: 0, unchanged: 6 });
  });

  test.each([
    ['{"folders": [', 'settings-unreadable'],
    ['{"version": 99}', 'newer-version'],
  ])('the settings %s are neither overwritten nor taken for no folders', async (json, code) => {
    const vault = await watchedVault();
    const path = join(vault.dataDir, 'settings.json');
    const good = readFileSync(path);
    writeFileSync(path, json);
    await expect(vault.engine.index({ embed: false })).rejects.toMatchObject({ code });
    await expect(vault.engine.updateSettings({ offline: true })).rejects.toMatchObject({ code });
    expect(readFileSync(path, 'utf8')).toBe(json);
    vault.write({ 'a.md': 'walrus' });
    writeFileSync(path, good);
    await eventually(async () => (await vault.engine.status()).notes).toBe(7);
  });
});

test('a full disk gives a clear message, and the index can still be searched', async (context) => {
  const vault = await indexedVault(FILLER);
  await vault.engine.close();
  const disk = join(vault.base, 'disk');
  plugIn(context, disk);
  const dataDir = join(disk, 'data');
  cpSync(vault.dataDir, dataDir, { recursive: true });
  const fill = () =>
    expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(5 * 2 ** 20))).toThrow('ENOSPC');
  const full = { code: 'disk-full', message: expect.stringContaining('The disk is full') };
  const engine = anotherEngine({ dataDir });
  const random = seededRandom(1);

  // First it is full before Dowser starts, and then it fills while the index is open.
  for (const word of ['walrus', 'heron']) {
    fill();
    vault.write({ [`${word}.md`]: `${word} ${Array.from({ length: 5000 }, random).join(' ')}` });
    await expect(engine.index({ embed: false })).rejects.toMatchObject(full);
    await expect(engine.updateSettings({ offline: true })).rejects.toMatchObject(full);
    expect(await pathsHolding(engine, 'bowline')).toHaveLength(1);
    expect((await engine.status()).folders).toHaveLength(1);
    rmSync(join(disk, 'ballast'));
    await engine.index({ embed: false });
    expect(await pathsHolding(engine, word)).toHaveLength(1);
  }
  expect(existsSync(join(dataDir, 'index.damaged.sqlite'))).toBe(false);
});
