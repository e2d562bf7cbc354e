import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { snapshot } from '../../scripts/soak/snapshot.ts';
import { hasModel } from '../support/model.ts';
import { FILLER, indexedVault, paragraphs } from '../support/vault.ts';
import { addedVault, freshBuild, holding, indexerOf, modelSpy, withIndex } from './support.ts';

const message = (subject, body) =>
  `From ann@example.org Mon Mar  4 10:00:00 2024\nSubject: ${subject}\nMessage-ID: <${subject}@example.org>\nDate: Mon, 4 Mar 2024 10:00:00 +0000\n\n${body}\n\n`;
const MAILBOX =
  message('Boiler', 'The thermocouple was changed.') + message('Roof', 'Two slates are cracked.');

describe.runIf(hasModel)('vectors are kept', () => {
  test('through another analyser, another parser, and a rebuild unless it is asked to drop them', async () => {
    const spy = modelSpy();
    const files = { ...FILLER, 'inbox.mbox': MAILBOX, 'Alien ★★★★.md': 'Slow. ★★★★' };
    const vault = await indexedVault(files, { embed: true, ...spy });
    const { notes, passages } = await vault.engine.status();
    const whole = snapshot(vault.dataDir);
    const after = async (sql) => {
      withIndex(vault, (db) => db.exec(sql));
      expect(await holding(vault, 'bowline'), sql).toEqual(['other/knots.md']);
      const report = await vault.index({ embed: true });
      expect(snapshot(vault.dataDir), sql).toEqual(whole);
      return report;
    };
    const STRAY_ROW = `INSERT INTO block_terms (rowid, body) VALUES (999, 'stray')`;
    expect(await after(`${STRAY_ROW}; UPDATE state SET analyser = analyser + 1`)).toMatchObject({
      updated: 0,
      embedded: 0,
    });
    expect(await after(`UPDATE sources SET reader = '0' WHERE path LIKE '%knots.md'`)).toMatchObject({
      updated: 1,
      embedded: 0,
    });

    // As when the app and the command line analyse a note differently.
    vault.write({ 'Alien ★★★★.md': files['Alien ★★★★.md'] });
    await vault.index();
    withIndex(vault, (db) => db.exec(`${STRAY_ROW}; UPDATE pieces SET checksum = 0`));
    rmSync(vault.path('Alien ★★★★.md'));
    expect(await vault.index({ embed: true })).toMatchObject({ removed: 1, embedded: 0, notices: [] });
    expect(await vault.find('★')).toEqual([]);
    expect(snapshot(vault.dataDir).terms).toEqual((await freshBuild(vault)).contents.terms);

    await vault.engine.rebuild();
    expect(await vault.index({ embed: true })).toMatchObject({ updated: notes - 1, embedded: 0 });
    expect(spy.passages).toHaveLength(passages);
    await vault.engine.rebuild({ vectors: true });
    expect((await vault.index({ embed: true })).embedded).toBe((await vault.engine.status()).passages);
  });

  test('when a mailbox grows: only the new message is analysed and embedded, and marks stay', async () => {
    const spy = modelSpy();
    const vault = await indexedVault({ 'inbox.mbox': MAILBOX }, { embed: true, ...spy });
    const hitFor = async (query) => (await vault.engine.search({ query, mode: 'fts' })).hits[0];
    const { path, part } = await hitFor('slates');
    await vault.engine.setImportance(path, 'vital', part);
    spy.passages.length = 0;
    vault.write({ 'inbox.mbox': MAILBOX + message('Gutter', 'Rain pours off the roof tiles.') });
    expect(await vault.index({ embed: true })).toMatchObject({ added: 1, updated: 0, removed: 0 });
    expect(spy.passages.length).toBeGreaterThan(0);
    expect(spy.passages.filter((text) => !text.includes('Gutter'))).toEqual([]);
    expect(await vault.engine.readNote(path, part)).toMatchObject({ title: 'Roof', mark: 'vital' });
    expect(await vault.engine.readNote(path, (await hitFor('thermocouple')).part)).toMatchObject({
      mark: null,
    });
    expect((await vault.engine.related({ path, part })).hits[0].title).toBe('Gutter');
  });
});

test('any file is found by its name, is counted apart, and stays out of a listing', async () => {
  const pictures = Array.from({ length: 30 }, (_, i) => [`trip/Pasted ${i}.svg`, '<svg/>']);
  const vault = await indexedVault({
    'trip/plan.md': 'A budget.',
    'trip/budgie.kdbx': 'walrus',
    'read.mbox':
      'From a@example.org Mon Jan  4 10:00:00 1999\nDate: 4 Jan 1999 10:00 +0000\nSubject: Hello\n\nA line.\n',
    ...Object.fromEntries(pictures),
  });
  const { hits, corrections } = await vault.engine.search({ query: 'budgie', mode: 'fts' });
  expect([hits.map(vault.nameOf), corrections]).toEqual([['trip/budgie.kdbx'], []]);
  expect(await vault.find('walrus')).toEqual([]);
  for (const listing of ['folder:trip', 'after:2000-01-01'])
    expect(await vault.find(listing)).toEqual(['trip/plan.md']);
  expect(await vault.engine.status()).toMatchObject({
    notes: 2,
    skipped: [],
    files: [
      { type: 'svg', count: 30 },
      { type: 'kdbx', count: 1 },
    ],
  });
});

test('a large log is written in pieces, shows only when whole, and survives a scan in between', async () => {
  const vault = await addedVault({ 'server.log': `${paragraphs(220_000)}\n\nwalrus` });
  const indexer = indexerOf(vault);
  const count = (sql) => withIndex(vault, (db) => db.prepare(`SELECT count(*) FROM ${sql}`).pluck().get());
  const isHalfWritten = () => count('loose_blocks WHERE labels IS NULL') > 0;
  await indexer.rescan();
  while (!isHalfWritten()) expect(await indexer.extract()).not.toBeNull();
  expect(await holding(vault, 'remark')).toEqual([]);
  vault.write({ 'a.md': 'heron' });
  await indexer.reconcile([vault.path('a.md')]);
  expect(await holding(vault, 'heron')).toEqual(['a.md']);
  expect(await holding(vault, 'walrus')).toEqual(['server.log']);
  expect(count('loose_blocks')).toBe(0);
});
