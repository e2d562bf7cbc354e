import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createHome } from '../cli/dowser.ts';
import { connect } from './client.ts';

const MAILBOX = `From ann@example.org Mon Mar  4 10:00:00 2024
From: Ann <ann@example.org>
Subject: Boiler repair
Message-ID: <one@example.org>
Date: Mon, 4 Mar 2024 10:00:00 +0000
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/plain

The bill is attached.
--b
Content-Type: text/plain
Content-Disposition: attachment; filename="the invoice.txt"

A new thermocouple, fitted.
--b--
`;
const home = createHome({
  'inbox.mbox': MAILBOX,
  'quote.pdf': readFileSync(
    join(import.meta.dirname, '../../resources/sample-notes/Home/Harlow quotation.pdf'),
  ),
  'Dune.md': '---\nstars: 5\nfinished: true\n---\n',
  'Emma.md': '---\nstars: 3\n---\nIt rained all day long. Lighter than [[Dune]], with a thermocouple.',
  ...Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`broken/${n}.docx`, 'Not a document.'])),
});
const FTS = ['--mode', 'fts'];
let client, call;

beforeAll(async () => {
  await home.json(['add', home.notes, '--no-embed']);
  ({ client, call } = await connect(home.env));
});
afterAll(async () => {
  await client.close();
  home.dispose();
});

test('a part is shown with its trail, and is taken by read and related', async () => {
  const [{ path, part }] = (await call('search', { query: 'fitted', mode: 'fts' })).hits;
  const { stdout } = await home.run(['search', 'fitted', ...FTS]);
  expect(stdout).toContain(`  inbox.mbox › Boiler repair › the invoice.txt  --part '${part}'\n`);
  expect(await call('read', { path, part })).toMatchObject({ part, text: 'A new thermocouple, fitted.' });
  const related = await home.json(['related', path, '--part', part]);
  expect(related.hits.map((hit) => hit.path)).toContain(home.path('Emma.md'));
  expect(related.hits.map((hit) => hit.part)).not.toContain(part);
});

test('read gives properties, and a page', async () => {
  expect((await call('read', { path: home.path('Dune.md') })).properties).toEqual([
    { key: 'stars', type: 'number', value: 5 },
    { key: 'finished', type: 'boolean', value: true },
  ]);
  const path = home.path('quote.pdf');
  const whole = await call('read', { path });
  const pages = await Promise.all(
    Array.from({ length: whole.totalPages }, (_, i) => call('read', { path, page: i + 1 })),
  );
  expect(pages.map(({ text }) => text).join('\n')).toBe(whole.text);
  expect((await call('read', { path, page: 99 })).error.message).toMatch(/last page/);
  expect((await call('read', { path: home.path('Emma.md'), page: 1 })).error.message).toMatch(/no pages/);
});

test('incoming links are the same on the command line and through MCP', async () => {
  const path = home.path('Dune.md');
  expect(await call('links', { path })).toEqual(await home.json(['links', path]));
  expect((await home.run(['links', path])).stdout).toBe(
    `${home.path('Emma.md')}:4  Emma\n  Lighter than Dune, with a thermocouple.\n`,
  );
});

test('the command line sorts, pages and passes notices on', async () => {
  const { stdout, stderr } = await home.run([
    'search',
    '[stars]',
    '--sort',
    '-stars',
    '--offset',
    '1',
    ...FTS,
  ]);
  expect([stdout, stderr]).toEqual([
    `${home.path('Emma.md')}:1  Emma  (3)\n  stars: 3\n`,
    'Notes 2 to 2 of 2.\n',
  ]);
  expect((await home.run(['search', 'links:Dun', ...FTS])).stderr).toContain('links:Dune');
});

test('status lists only the first skipped files', async () => {
  const { skipped, totalSkipped } = await call('status');
  expect([skipped.length, totalSkipped]).toEqual([20, 25]);
});
