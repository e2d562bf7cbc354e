import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { hasModel, modelDir } from '../support/model.ts';
import { writeFiles } from '../support/vault.ts';
import { names, NOTES, testHome } from './dowser.ts';

const find = async (home, ...args) => names((await home.json(['search', '--mode', 'fts', ...args])).hits);

test('add, index, rebuild and remove', async () => {
  const home = testHome();
  const notes = Object.keys(NOTES).length;
  expect((await home.run(['add', 'notes', '--no-embed'])).stdout).toMatch(`${notes} notes added`);
  writeFiles(home.notes, { 'new.md': 'Walrus.' });
  expect(await home.json(['index', '--no-embed'])).toMatchObject({ added: 1, unchanged: notes, embedded: 0 });
  expect(await home.json(['rebuild', '--no-embed'])).toMatchObject({ updated: notes + 1 });
  expect(await find(home, 'walrus')).toEqual(['new.md']);
  await home.json(['remove', 'notes']);
  expect(await home.json(['status'])).toMatchObject({ notes: 0, folders: [] });
});

test('marks and ignore patterns take effect, and can be taken back', async () => {
  const home = testHome();
  await home.json(['add', 'notes', '--no-embed']);
  const mostImportant = async () => (await find(home, 'roof', '--importance', '100'))[0];
  await home.json(['mark', 'notes/draft.md', '1']);
  expect(await mostImportant()).toBe('draft.md');
  await home.json(['mark', 'notes/draft.md', 'none']);
  expect(await mostImportant()).toBe('will.md');

  await home.json(['config', 'ignore', 'will.*']);
  expect(await home.json(['index', '--no-embed'])).toMatchObject({ removed: 1 });
  await home.json(['config', 'unignore', 'will.*']);
  await home.json(['config', 'offline', 'on']);
  expect(await home.json(['config'])).toMatchObject({ offline: true, answerServer: null, ignore: [] });
});

test("the answer server's key is kept, and never shown", async () => {
  const home = testHome();
  const answers = ['config', 'answers', 'http://127.0.0.1:1/v1'];
  await home.json([...answers, 'one', '--api-key', '-'], { input: 'walrus\n' });
  const { answerServer } = await home.json([...answers, 'two']);
  expect(answerServer).toEqual({ url: answers[2], model: 'two', hasKey: true });
});

test('status says what is wrong and how to mend it', async () => {
  const home = testHome({ ...NOTES, 'broken.pdf': 'not a PDF' });
  const env = { DOWSER_MODEL_DIR: join(home.base, 'no-models') };
  writeFiles(join(home.base, 'stick'), { 'a.md': 'On a stick.' });
  const added = await home.run(['add', 'notes', 'stick'], { env });
  expect([added.status, added.stderr]).toEqual([0, expect.stringMatching(/Skipped 1 file/)]);
  renameSync(join(home.base, 'stick'), join(home.base, 'unplugged'));
  await home.run(['index'], { env });

  const { stdout } = await home.run(['status'], { env });
  expect(stdout).toMatch(/stick {2}1 note, offline/);
  expect(stdout).toMatch(/broken\.pdf: \S/);
  expect(stdout).toMatch(/dowser model install/);
  expect((await home.run(['model', 'install'], { env })).status).toBe(1);
});

test.skipIf(!hasModel)('a model is imported from a folder, with downloads forbidden', async () => {
  const home = testHome();
  const env = { DOWSER_MODEL_DIR: join(home.base, 'models') };
  const [{ id, folder }] = KNOWN_MODELS;
  await home.json(['model', 'import', join(modelDir, folder)], { env });
  expect(await home.json(['model', 'use', id], { env })).toMatchObject({ id, state: 'ready' });
  expect((await home.run(['model', 'list'], { env })).stdout).toContain(`* ${id}  in use, ready`);
  expect(JSON.parse((await home.run(['model', 'list', '--json'], { env })).stdout)[0].id).toBe(id);
});

test.skipIf(!hasModel || process.platform === 'win32')(
  'Ctrl-C leaves an index that the next run finishes',
  async () => {
    const many = Object.fromEntries(
      Array.from({ length: 600 }, (_, i) => [`${i}.md`, `Entry ${i} of the log.`]),
    );
    const home = testHome(many);
    const child = home.start(['add', 'notes']);
    const exit = once(child, 'exit');
    await expect
      .poll(async () => (await home.json(['status'])).embedded, { timeout: 40_000 })
      .toBeGreaterThan(0);
    child.kill('SIGINT');
    expect(await exit).toEqual([130, null]);

    const { embedded, passages } = await home.json(['status']);
    expect(embedded).toBeLessThan(passages);
    expect(await home.json(['index'])).toMatchObject({ added: 0, embedded: passages - embedded });
  },
);
