import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { modelDir } from '../support/model.ts';
import { type Files, writeFiles } from '../support/vault.ts';
import { type Dowser, launchDowser } from './launch.ts';

export const MOD = 'ControlOrMeta';

/** Polls for as long as a busy machine may need. No test here asserts how fast anything is. */
export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 25_000, interval: 40 });

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** Folders for notes, data and models. Without `model`, the model folder is empty. */
export function makeHome(files: Files, { model = false } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-window-')));
  const notes = join(base, 'Notes');
  mkdirSync(notes);
  writeFiles(notes, files);
  return {
    base,
    notes,
    dataDir: join(base, 'data'),
    modelDir: model ? modelDir : join(base, 'models'),
    path: (name: string) => join(notes, name),
    remove: () => rmSync(base, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export type Home = ReturnType<typeof makeHome>;

export function homeForTest(files: Files, options = {}) {
  const home = makeHome(files, options);
  onTestFinished(home.remove);
  return home;
}

export async function launchForTest(home: Home, options = {}) {
  const dowser = await launchDowser({ dataDir: home.dataDir, modelDir: home.modelDir, ...options });
  onTestFinished(async () => {
    await dowser.close();
    expect(dowser.errors).toEqual([]);
  });
  return dowser;
}

/** One app, with these notes indexed, for all the tests of a file. It is filled in before the first runs. */
export function sharedApp(files: Files, { model = false, notes = Object.keys(files).length } = {}) {
  const shared = {} as Dowser & { home: Home };
  beforeAll(async () => {
    const home = makeHome(files, { model });
    Object.assign(shared, { home }, await launchDowser({ dataDir: home.dataDir, modelDir: home.modelDir }));
    await shared.addFolder(home.notes);
    await shared.indexed(notes, { embedded: model });
    await shared.rows.first().waitFor();
  });
  afterEach(async () => {
    expect(shared.errors.splice(0)).toEqual([]);
    if (!shared.page.isClosed()) await shared.search('');
  });
  afterAll(async () => {
    await shared.close?.();
    shared.home?.remove();
  });
  return shared;
}

/** A web server on loopback that lasts for one test, and lists what it was asked for. */
export async function localServer(reply = (_request, response) => response.writeHead(404).end()) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    reply(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

export async function openSettings({ page }: Dowser, tab: string) {
  await page.getByRole('button', { name: 'Library and settings' }).click();
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  await dialog.getByRole('tab', { name: tab }).click();
  return dialog;
}

export async function closeDialog({ page }: Dowser) {
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await page.locator('[data-modal]').waitFor({ state: 'detached' });
}

/** Searches, and waits for the preview to show the note with this title. */
export async function show(dowser: Dowser, query: string, title: string) {
  await dowser.search(query);
  await previewShows(dowser, title);
}

export const previewShows = ({ preview }: Dowser, title: string) =>
  preview.locator('.preview-heading').getByRole('heading', { name: title, exact: true }).waitFor();

export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

/** Whether the element can be seen, and is not scrolled out of its pane. */
export const inView = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([entry]) => resolve(entry.isIntersecting)).observe(element),
      ),
  );

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

export const SAMPLE_PDF = join(import.meta.dirname, '../../resources/sample-notes/Home/Harlow quotation.pdf');
