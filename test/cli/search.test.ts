import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mockServer, saying, stream } from '../answer/mock-server.ts';
import { hasModel } from '../support/model.ts';
import { createHome, names } from './dowser.ts';

const home = createHome();
const FTS = ['--mode', 'fts'];
const find = async (...args) => names((await home.json(['search', ...FTS, ...args])).hits);

beforeAll(() => home.json(['add', home.notes]));
afterAll(home.dispose);

describe('search', () => {
  test('prints path:line and the snippet, plain in a pipe', async () => {
    const { stdout, stderr, status } = await home.run(['search', 'euros', ...FTS]);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout.split('\n')).toEqual([
      `${home.path('roof.md')}:8  Roof`,
      expect.stringContaining('cost 4,200 euros'),
      '',
    ]);
  });

  test('no hits is a success, with nothing on stdout', async () => {
    expect(await home.run(['search', '"no such phrase"', ...FTS])).toEqual({
      status: 0,
      stdout: '',
      stderr: 'No notes match.\n',
    });
  });

  test.each([
    [
      ['-draft', 'roof'],
      ['roof.md', 'will.md'],
    ],
    [['-draft roof'], ['roof.md', 'will.md']],
    [
      ['roof', '-house'],
      ['roof.md', 'draft.md'],
    ],
    [['rm -rf build --amend'], ['git.md']],
    [['--amend commit'], ['git.md']],
    [['--', '--amend'], ['git.md']],
  ])('takes %j as the query', async (words, expected) => {
    expect(await find(...words)).toEqual(expected);
  });

  test('each ranking flag reaches the ranker', async () => {
    expect((await find('roof'))[0]).toBe('roof.md');
    expect((await find('roof', '--recency', '5'))[0]).toBe('draft.md');
    expect((await find('roof', '--recency', '5', '--half-life=1e6'))[0]).toBe('roof.md');
    expect((await find('roof', '--relevance', '0', '--importance', '1'))[0]).toBe('will.md');
    expect(await find('roof', '--limit', '1')).toEqual(['roof.md']);
  });

  test('says what it corrected, unless told not to', async () => {
    expect((await home.run(['search', 'councel', ...FTS])).stderr).toMatch(/"councel".*"council"/);
    expect(await find('councel', '--no-correct')).toEqual([]);
  });

  test('says when a flag cannot apply', async () => {
    expect((await home.run(['search', 'roof', ...FTS, '--alpha', '0.2'])).stderr).toMatch(
      /--alpha is for hybrid/,
    );
    expect((await home.run(['search', 'roof', '--mode', 'fuzzy'])).stderr).toMatch(/fuzzy/);
  });

  test('--refs gives a score and a path, and --explain the parts', async () => {
    const { stdout } = await home.run(['search', 'euros', ...FTS, '--refs', '--explain']);
    expect(stdout.split('\n')).toEqual([
      `1.0000\t${home.path('roof.md')}`,
      expect.stringMatching(/score 1.000 = keyword 1.000 \+ meaning 0.000 .* \(bm25 [\d.]+, cosine none\)/),
      '',
    ]);
  });

  test('without the model it gives the keyword hits and says why', async () => {
    const env = { DOWSER_MODEL_DIR: join(home.base, 'no-models') };
    const response = await home.json(['search', 'roof'], { env });
    expect(response).toMatchObject({ modeUsed: 'fts', degraded: { reason: expect.any(String) } });
    expect(names(response.hits)).toEqual(await find('roof'));
    expect((await home.run(['embed', 'roof'], { env })).status).toBe(1);
  });
});

describe.skipIf(!hasModel)('by meaning', () => {
  test('the vector that embed prints ranks as its text does, from a file or stdin', async () => {
    const { stdout: input } = await home.run(['embed', 'baking', 'a', 'loaf']);
    const file = join(home.base, 'vector.json');
    writeFileSync(file, input);
    const scores = async (...args) =>
      (await home.json(['search', '--refs', ...args], { input })).hits.map(({ path, score }) => [
        path,
        score,
      ]);
    const byText = await scores('baking a loaf', '--mode', 'vector');
    expect(byText[0][0]).toBe(home.path('other/bread.md'));
    expect(await scores('--vector', '-')).toEqual(byText);
    expect(await scores('--vector', file)).toEqual(byText);
  });

  test('related takes a relative path', async () => {
    const found = names((await home.json(['related', 'notes/roof.md'])).hits);
    expect(found).toContain('draft.md');
    expect(found).not.toContain('roof.md');
  });
});

describe('--batch', () => {
  test('answers each line before the next is sent, and goes on after a bad one', async () => {
    const child = home.start(['search', '--batch', ...FTS, '--limit', '1', '--recency', '5']);
    const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
    const send = async (line) => {
      child.stdin.write(`${line}\n`);
      return JSON.parse((await replies.next()).value);
    };
    const first = async (request) => names((await send(JSON.stringify(request))).hits);

    expect(await first({ query: 'roof' })).toEqual(['draft.md']);
    for (const bad of ['{', 'null', '[]', '{"query":"a","weights":7}', '{"query":"a","limt":1}']) {
      expect((await send(bad)).error.code).toBe('invalid-request');
    }
    expect(await first({ query: 'roof', weights: { recency: 0 } })).toEqual(['roof.md']);
    expect(await first({ query: 'roof', weights: { importance: 0 } })).toEqual(['draft.md']);
    expect(await first({ query: 'roof\u2028', limit: 3 })).toHaveLength(3);
    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('stops quietly when its reader has gone', async () => {
    const child = home.start(['search', '--batch', ...FTS]);
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    child.stdout.destroy();
    child.stdin.write('{"query":"roof"}\n');
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(stderr).toBe('');
  });
});

describe('ask', () => {
  const ASK = ['ask', 'what did the roof repair cost', ...FTS];

  test('quotes the notes and lists the places', async () => {
    const { stdout } = await home.run(ASK);
    expect(stdout).toMatch(/4,200 euros\. \[1\]/);
    expect(stdout).toContain(`\n[1] ${home.path('roof.md')}:8`);
  });

  test('prints a written answer once, from the server that the flags name', async () => {
    const { server } = await mockServer(saying('Mending it came to 4,200 euros [1].'));
    const { stdout } = await home.run([...ASK, '--server', server.url, '--model', server.model]);
    expect(stdout).toMatch(
      /^Mending it came to 4,200 euros\. \[1\]\n\n\[1\] .*roof\.md:\d+ {2}2020-01-01\n$/,
    );
  });

  test('uses the server in the settings until --quoted, and falls back when it is down', async () => {
    const { server, stop } = await mockServer(saying('It was 4,200 euros.'));
    await home.json(['config', 'answers', server.url, server.model]);
    expect((await home.json(ASK)).kind).toBe('written');
    expect((await home.json([...ASK, '--quoted'])).kind).toBe('quoted');
    stop();
    const { stdout, stderr, status } = await home.run(ASK);
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringMatching(/4,200/),
      expect.stringMatching(/not running/),
    ]);
    expect((await home.json(['config', 'answers', 'off'])).answerServer).toBeNull();
  });

  test.skipIf(process.platform === 'win32')('Ctrl-C cancels a written answer', async () => {
    const { server, requests } = await mockServer((response) => stream(response, 'It was 4,200 euros. And'));
    const child = home.start([...ASK, '--server', server.url, '--model', server.model]);
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    await requests[0].closed;
  });
});

describe('a wrong call exits with 2 and names the fault', () => {
  test.each([
    [['serch', 'roof'], /Did you mean search/],
    [['search'], /Give a query or a question/],
    [['search', 'roof', '--limt', '3'], /Did you mean --limit/],
    [['search', 'roof', '--limit'], /--limit.*missing/],
    [['search', 'roof', '--limit', '1.5'], /--limit.*whole number/],
    [['search', 'roof', '--alpha', '1.1'], /--alpha.*0 to 1/],
    [['search', 'roof', '--alpha', ''], /--alpha/],
    [['search', 'roof', '--recency', '-1'], /--recency/],
    [['ask', 'roof', '--relevance', 'NaN'], /--relevance/],
    [['related', 'notes/roof.md', '--half-life', '0'], /--half-life/],
    [['search', 'roof', '--refs', '--passages', '2'], /--passages.*--refs/],
    [['search', 'roof', '--batch'], /--batch/],
    [['search', '--vector', 'missing.json'], /--vector/],
    [['search', '--vector', 'notes/git.md'], /--vector is not JSON/],
    [['search', 'after:someday'], /someday/],
    [['ask', 'roof', '--model', 'tiny'], /--server/],
    [['config', 'answers', 'http://localhost.invalid', 'tiny'], /on this computer/],
    [['related', 'nowhere.md'], /nowhere\.md/],
    [['add', 'nowhere'], /nowhere/],
    [['add', ''], /empty/],
    [['mark', 'notes/roof.md', 'huge'], /vital, standard/],
    [['model', 'use', 'nonesuch'], /nonesuch/],
  ])('%j', async (args, message) => {
    const { stdout, stderr, status } = await home.run(['--json', ...args]);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
    expect(JSON.parse(stdout).error.message).toMatch(message);
  });
});
