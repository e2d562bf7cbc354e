import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createHome, names, NOTES } from '../cli/dowser.ts';
import { hasModel } from '../support/model.ts';
import { connect } from './client.ts';

const LONG_LINE = '😀 word '.repeat(8000).trim();
const TALL = Array.from({ length: 500 }, (_, i) => `${i + 1}`).join('\n');
const home = createHome({ ...NOTES, 'wide.txt': LONG_LINE, 'tall.txt': TALL });
let client, call;

beforeAll(async () => {
  await home.json(['add', home.notes, '--no-embed']);
  ({ client, call } = await connect(home.env));
});
afterAll(async () => {
  await client.close();
  home.dispose();
});

test('offers six read-only tools, with the ranges of the contract', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['search', 'ask', 'related', 'links', 'read', 'status']);
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  const { weights } = tools[0].inputSchema.properties;
  expect(weights.properties.alpha).toMatchObject({ minimum: 0, maximum: 1, description: expect.any(String) });
});

test("search returns the command line's response, as structured content and as text", async () => {
  const result = await client.callTool({ name: 'search', arguments: { query: 'roof', mode: 'fts' } });
  const printed = await home.json(['search', 'roof', '--mode', 'fts']);
  expect(result.structuredContent).toEqual({ ...printed, tookMs: expect.any(Number) });
  expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
});

test.each([
  ['search', { query: 'roof', weights: { alpha: 2 } }, /alpha/],
  ['ask', { query: 'roof', weights: { freshness: 1 } }, /freshness/],
  ['related', {}, /path/],
  ['status', { verbose: true }, /verbose/],
  ['read', { path: home.path('git.md'), startLine: 0 }, /startLine/],
  ['read', { path: home.path('git.md'), startLine: 9 }, /startLine is past/],
  ['read', { path: home.path('roof.md'), startLine: 4, endLine: 2 }, /endLine/],
])('%s refuses %j, naming the fault', async (name, input, message) => {
  expect(await client.callTool({ name, arguments: input })).toMatchObject({
    isError: true,
    structuredContent: { error: { code: 'invalid-request', message: expect.stringMatching(message) } },
  });
});

test('ask answers with citations', async () => {
  const { answer, citations } = await call('ask', { query: 'what did the roof repair cost', mode: 'fts' });
  expect(answer).toContain('4,200 euros');
  expect(citations[0].path).toBe(home.path('roof.md'));
});

describe('read', () => {
  test('serves the line that a hit names', async () => {
    const [{ path, line }] = (await call('search', { query: 'euros', mode: 'fts' })).hits;
    expect(await call('read', { path, startLine: line, endLine: line })).toMatchObject({
      text: 'The roof repair cost 4,200 euros.',
      next: null,
    });
  });

  test.each([
    ['tall.txt', TALL, '\n'],
    ['wide.txt', LONG_LINE, ''],
  ])('serves all of %s, in parts', async (name, whole, separator) => {
    const first = await call('read', { path: home.path(name) });
    const second = await call('read', { path: home.path(name), ...first.next });
    expect(first.text.isWellFormed()).toBe(true);
    expect([first.text + separator + second.text, second.next]).toEqual([whole, null]);
  });

  test('serves nothing but indexed notes', async () => {
    writeFileSync(join(home.base, 'outside.md'), 'Not a note.');
    writeFileSync(home.path('.hidden.md'), 'Not a note.');
    for (const path of [`${home.notes}/../outside.md`, home.path('.hidden.md'), home.notes]) {
      expect(await call('read', { path })).toMatchObject({ error: { code: 'not-found' } });
    }
  });
});

test('keeps the index current', async () => {
  const found = async () =>
    names((await call('search', { query: 'walrus', mode: 'fts', correct: false })).hits);
  writeFileSync(home.path('new.md'), 'A walrus.');
  await expect.poll(found, { timeout: 15_000 }).toEqual(['new.md']);
  rmSync(home.path('new.md'));
  await expect.poll(found, { timeout: 15_000 }).toEqual([]);
});

test.skipIf(!hasModel)('embeds in the background, and then finds related notes', async () => {
  const waiting = () => call('status').then(({ passages, embedded }) => passages - embedded);
  await expect.poll(waiting, { timeout: 50_000, interval: 300 }).toBe(0);
  expect(names((await call('related', { path: home.path('roof.md') })).hits)).toContain('draft.md');
});

test('exits when the client hangs up', async () => {
  const child = home.start(['mcp']);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
