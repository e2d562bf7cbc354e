import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { names, NOTES } from '../cli/dowser.ts';
import { writeFiles } from '../support/vault.ts';

export const root = join(import.meta.dirname, '../..');

const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 200] /Contents 4 0 R
  /Resources <</Font <</F1 <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 88>> stream
BT /F1 12 Tf 20 100 Td (The veterinarian vaccinated our puppy against rabies.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF`;

export const NOTES_WITH_PDF = { ...NOTES, 'visit.pdf': PDF };

/** Shares no word with the PDF, so only meaning can find it. */
const PARAPHRASE = 'dog got injections from animal doctor';

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dowser-package-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export const exec = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });

export async function expectCommandFindsByMeaning(home) {
  expect(await home.json(['add', home.notes])).toMatchObject({ notices: [] });
  const { modeUsed, hits } = await home.json(['search', PARAPHRASE]);
  expect([modeUsed, names(hits)[0], hits[0].page]).toEqual(['hybrid', 'visit.pdf', 1]);
}

/** Without the second model, Ask would say on stderr that it is missing. */
export async function expectAskAnswers(home) {
  const { stdout, stderr } = await home.run(['ask', 'what did the roof repair cost']);
  expect([stdout, stderr]).toEqual([expect.stringContaining('4,200 euros'), '']);
}

/** Scans, photos, mail, exports and old Office files: each needs code or data that is loaded late. */
export async function expectHouseholdFound(home, table) {
  await home.json(['add', join(table, '../household')]);
  const rows = readFileSync(table, 'utf8').trim().split('\n').slice(1);
  const missed = [];
  for (const [file, phrase] of rows.map((row) => row.split('\t'))) {
    const { hits } = await home.json(['search', `"${phrase}"`, '--mode', 'fts']);
    if (!names(hits).includes(file)) missed.push(`${file}: ${phrase}`);
  }
  expect(missed).toEqual([]);
}

function stopAfterTest(child) {
  const exit = once(child, 'exit');
  const stop = async () => {
    if (process.platform === 'win32' && child.exitCode === null)
      exec('taskkill', ['/t', '/f', '/pid', `${child.pid}`]);
    else child.kill();
    await exit;
  };
  onTestFinished(stop);
  return stop;
}

/** The fuses shut out the Node inspector that Playwright's Electron driver needs, so this drives the page alone. */
export async function expectWindowFindsByMeaning(home) {
  const child = home.start(['app', '--', '--remote-debugging-port=0']);
  const stop = stopAfterTest(child);
  let address;
  for await (const line of createInterface(child.stderr)) if ((address = /ws:\/\/\S+/.exec(line)?.[0])) break;
  child.stderr.resume();
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));

  const done = ({ notes, passages, embedded }) =>
    notes === Object.keys(NOTES_WITH_PDF).length && embedded === passages;
  await expect.poll(() => home.json(['status']).then(done), { timeout: 60_000, interval: 500 }).toBe(true);
  await page.getByRole('combobox', { name: 'Search your notes' }).fill(PARAPHRASE);
  const first = page.getByRole('grid', { name: 'Results' }).getByRole('row').first();
  await expect.poll(() => first.getAttribute('data-path'), { timeout: 30_000 }).toBe(home.path('visit.pdf'));
  await stop();
}

/** Only the running app indexes a note without being told to. */
export async function expectBareCommandStartsApp(home) {
  const stop = stopAfterTest(home.start([]));
  writeFiles(home.notes, { 'later.md': 'A walrus.' });
  const found = async () => names((await home.json(['search', '"walrus"', '--mode', 'fts'])).hits);
  await expect.poll(found, { timeout: 60_000, interval: 500 }).toEqual(['later.md']);
  expect(existsSync(join(home.dataDir, 'window'))).toBe(true);
  await stop();
}
