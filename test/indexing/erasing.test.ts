import { cpSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { indexPath } from '../../src-main/store/files.ts';
import { hasModel } from '../support/model.ts';
import { randomNumbers } from '../support/seed.ts';
import { FILLER, indexedVault, writeFiles } from '../support/vault.ts';
import { anotherEngine, bytesOf, pathsHolding, plugIn, secret, tracesOf, withIndex } from './support.ts';

const secrets = (count) => Array.from({ length: count }, secret);

/** A note with secrets in every place that the index keeps something. */
function secretNote(random) {
  const words = secrets(7 + Math.floor(60 * random() ** 3));
  const [title, tag, key, value, link, task, ...body] = words;
  const text = `---\ntitle: ${title}\ntags: [${tag}]\n${key}: ${value}\n---\n[[${link}]]\n- [ ] ${task}\n\n${body.join(' ')}`;
  return { words, text };
}

// A few changes are erased in place, and many by a merge.
test.each([
  { changes: 5, runs: 12 },
  { changes: 100, runs: 3 },
])(
  'text that is edited away, deleted or ignored leaves no byte, $changes notes at a time',
  async ({ changes, runs }) => {
    const random = randomNumbers();
    const vault = await indexedVault({});
    const notes = new Map();
    const write = (name = secret()) => {
      const { words, text } = secretNote(random);
      vault.write({ [`${name}.md`]: text });
      notes.set(name, words);
    };
    const [gone, ignore] = [[], []];
    for (let i = 0; i < 400; i++) write();
    await vault.index();
    for (let run = 0; run < runs; run++) {
      for (let i = 0; i < changes; i++) {
        const [name, words] = [...notes][Math.floor(random() * notes.size)];
        gone.push(...words);
        notes.delete(name);
        const choice = random();
        if (choice < 0.4) write(name);
        else if (choice < 0.9) rmSync(vault.path(`${name}.md`));
        else ignore.push(`${name.slice(0, 7)}*`);
        if (!notes.has(name)) gone.push(name);
        if (random() < 0.7) write();
      }
      await vault.engine.updateSettings({ ignore });
      await vault.engine.index({ embed: false });
      expect(tracesOf(gone, vault), `run ${run}`).toEqual([]);
    }
    const kept = [...notes.values()].flat();
    expect(tracesOf(kept, vault)).toEqual(kept);
    expect(withIndex(vault, (db) => db.pragma('integrity_check', { simple: true }))).toBe('ok');
  },
);

test('nor do words that start alike, which FTS5 names its pages after', async () => {
  const stem = secret();
  const numbers = Array.from({ length: 400 }, () => stem + secret()).join(' ');
  const vault = await indexedVault({ ...FILLER, 'a.md': numbers, 'b.md': `${stem.slice(0, 3)}zzzz` });
  rmSync(vault.path('a.md'));
  await vault.index();
  expect(tracesOf([stem], vault)).toEqual([]);
});

test.runIf(hasModel)('nor do its vectors, or their signs', async () => {
  const vault = await indexedVault({ 'a.md': 'The key is under the third flowerpot.' }, { embed: true });
  const traces = withIndex(vault, (db) => [
    db.prepare('SELECT substr(vector, 1, 48) FROM vectors').pluck().get(),
    db.prepare('SELECT substr(vectors, 1, 48) FROM vector_bits_vector_chunks00').pluck().get(),
  ]);
  const found = () => traces.map((trace) => bytesOf(vault).includes(trace));
  vault.write(FILLER);
  await vault.index({ embed: true });
  expect(found()).toEqual([true, true]);
  rmSync(vault.path('a.md'));
  await vault.index();
  expect(found()).toEqual([false, false]);
});

async function withSecondFolder(kept, removed) {
  const notesOf = (words) =>
    Object.fromEntries(words.map((word, i) => [`${i}.md`, `${word} ${secrets(Math.min(i, 30)).join(' ')}`]));
  const vault = await indexedVault({ ...FILLER, ...notesOf(secrets(kept)) });
  const [folder, words] = [join(vault.base, 'second'), secrets(removed)];
  writeFiles(folder, notesOf(words));
  await vault.engine.addFolders([folder]);
  await vault.index();
  return { vault, folder, words };
}

test('removing a small folder rewrites little of a large index', async () => {
  const { vault, folder, words } = await withSecondFolder(2000, 1);
  // The first erasing also clears what building the index has left in its pages.
  rmSync(vault.path('0.md'));
  await vault.index();
  const pages = () =>
    bytesOf(vault, ['index.sqlite'])
      .toString('latin1')
      .match(/[^]{16384}/g);
  const before = new Set(pages());
  await vault.engine.removeFolder(folder);
  expect(pages().filter((page) => !before.has(page)).length).toBeLessThan(before.size / 4);
  expect(tracesOf(words, vault)).toEqual([]);
});

test('a folder is removed on a full disk, and gives its room back', async (context) => {
  const { vault, folder, words } = await withSecondFolder(400, 400);
  await vault.engine.close();
  const disk = join(vault.base, 'disk');
  plugIn(context, disk, { megabytes: 8 });
  const dataDir = join(disk, 'data');
  cpSync(vault.dataDir, dataDir, { recursive: true });
  const before = statSync(indexPath(dataDir)).size;
  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(8 * 2 ** 20))).toThrow('ENOSPC');
  const engine = anotherEngine({ dataDir });
  await engine.removeFolder(folder);
  expect(tracesOf(words, { dataDir })).toEqual([]);
  expect(statSync(indexPath(dataDir)).size).toBeLessThan(before);
  expect(await pathsHolding(engine, 'bowline')).toHaveLength(1);
});
