import { once } from 'node:events';
import { cpSync, existsSync, globSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lines } from '../../src-main/runtime/lines.ts';
import { invitationPath, readInvitation } from '../../src-main/sharing/protocol.ts';
import { mockServer, saying, stream } from '../answer/mock-server.ts';
import { names, testHome } from '../cli/dowser.ts';
import { launchDowser } from '../desktop/launch.ts';
import { connect } from '../mcp/client.ts';
import { modelDir } from '../support/model.ts';
import { writeFiles } from '../support/vault.ts';

const SOON = { timeout: 20_000 };

/** A file may be closed, and a process may end, while they are looked at. */
const hasEngine = (pid) =>
  globSync(`/proc/${pid}/fd/*`).some((link) => {
    try {
      return readlinkSync(link).endsWith('/index.sqlite-wal');
    } catch {
      return false;
    }
  });

async function indexedHome(flags = ['--no-embed']) {
  const home = testHome();
  await home.json(['add', home.notes, ...flags]);
  return home;
}

async function startServer(home) {
  const { client, call } = await connect(home.env);
  const { pid } = client.transport;
  onTestFinished(() => client.close());
  const find = async (query) => names((await call('search', { query, mode: 'fts' })).hits);
  await find('roof');
  await expect.poll(() => readInvitation(home.dataDir), SOON).not.toBeNull();
  return { pid, client, call, find };
}

function startBatch(home, env = {}) {
  const child = home.start(['search', '--batch', '--mode', 'fts'], env);
  onTestFinished(() => void child.kill());
  const replies = lines(child.stdout);
  async function find(query) {
    child.stdin.write(`${JSON.stringify({ query })}\n`);
    return names(JSON.parse((await replies.next()).value).hits);
  }
  return { pid: child.pid, find };
}

/** A folder that takes some seconds to embed. */
function longNotes(home, count) {
  const folder = join(home.base, 'more');
  const words = (i) => Array.from({ length: 120 }, (_, j) => `w${(i * 131 + j) % 997}`).join(' ');
  writeFiles(
    folder,
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.md`, `Quokka ${words(i)}`])),
  );
  return folder;
}

describe.skipIf(process.platform !== 'linux')('one engine for a data folder', () => {
  test('a command gives the same output and errors as a client as it does alone', async () => {
    const home = await indexedHome([]);
    const calls = [
      ['search', 'fixing the roof', '--explain'],
      ['ask', 'what did the roof repair cost'],
      ['related', 'notes/roof.md'],
      ['links', 'notes/absent.md'],
      ['search', 'roof', '--limit', '0'],
      ['search', 'roof', '--alpha', '1e999'],
    ];
    const runAll = () => Promise.all(calls.map((args) => home.run(args)));
    const alone = await runAll();
    expect(alone.map(({ status }) => status)).toEqual([0, 0, 0, 2, 2, 2]);

    const server = await startServer(home);
    expect(await runAll()).toEqual(alone);
    const batch = startBatch(home);
    expect(await batch.find('cellar')).toEqual(['will.md']);
    expect([hasEngine(server.pid), hasEngine(batch.pid)]).toEqual([true, false]);
  });

  test('commands that change the index have the host do it, and report what it did', async () => {
    const home = await indexedHome([]);
    const server = await startServer(home);
    const more = join(home.base, 'more');
    writeFiles(
      more,
      Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.md`, `Quokka number ${i}.`])),
    );
    const adding = home.start(['add', more, '--json']);
    const [output, closed] = [text(adding.stdout), once(adding, 'close')];
    let hadEngine = false;
    const watch = setInterval(() => (hadEngine ||= adding.exitCode === null && hasEngine(adding.pid)), 5);
    await closed.finally(() => clearInterval(watch));
    expect(JSON.parse(await output)).toMatchObject({ added: 40, updated: 0, embedded: 40 });
    expect(hadEngine).toBe(false);

    writeFiles(more, { '0.md': 'A wombat instead.' });
    await home.json(['index']);
    expect(await server.find('wombat')).toEqual(['0.md']);
    expect(await home.json(['mark', join(more, '1.md'), 'vital'])).toMatchObject({ importance: 'vital' });
    expect((await home.run(['add', home.path('absent')])).status).toBe(2);
    expect((await home.json(['rebuild'])).updated).toBe((await home.json(['status'])).notes);
    await home.json(['remove', more]);
    expect(await server.find('quokka')).toEqual([]);
    expect(readFileSync(join(home.dataDir, 'index.sqlite')).includes('quokka')).toBe(false);
  });

  test('a command finishes by itself what a killed host had begun', async () => {
    const home = await indexedHome([]);
    const server = await startServer(home);
    const adding = home.run(['add', longNotes(home, 20)]);
    await expect.poll(() => server.find('quokka'), SOON).not.toEqual([]);
    process.kill(server.pid, 'SIGKILL');
    expect(await adding).toMatchObject({ status: 0, stderr: expect.stringContaining('does the rest') });
    const { passages, embedded } = await home.json(['status']);
    expect([passages > 20, embedded]).toEqual([true, passages]);
  });

  test('a command indexes by itself while the app is paused', async () => {
    const home = await indexedHome();
    const window = await launchDowser({ dataDir: home.dataDir, modelDir });
    onTestFinished(window.close);
    await window.call('setPaused', true);
    writeFiles(home.notes, { 'new.md': 'A quokka came by.' });
    expect((await home.run(['search', '--mode', 'fts', 'quokka'])).stderr).toContain('paused');
    expect((await home.json(['status'])).problems).toContainEqual(
      expect.objectContaining({ kind: 'paused' }),
    );
    expect(await home.json(['index', '--no-embed'])).toMatchObject({ added: 1 });
  });

  test('pausing the app ends a command that it was working for', async () => {
    const home = await indexedHome([]);
    const window = await launchDowser({ dataDir: home.dataDir, modelDir });
    onTestFinished(window.close);
    const adding = home.run(['add', longNotes(home, 100)]);
    await expect.poll(async () => (await window.call('status')).value.notes, SOON).toBeGreaterThan(100);
    await window.call('setPaused', true);
    expect(await adding).toMatchObject({ status: 1, stderr: expect.stringContaining('paused') });
  });

  test('a wrong passphrase cannot replace an index that a host has unlocked', async () => {
    const home = testHome(undefined, { env: { DOWSER_KEY: 'correct horse' } });
    await home.json(['add', home.notes, '--no-embed']);
    const server = await startServer(home);
    await expect.poll(() => existsSync(join(home.dataDir, 'unlocked.lock')), SOON).toBe(true);
    expect(await home.run(['rebuild', '--no-embed'], { env: { DOWSER_KEY: 'correct house' } })).toMatchObject(
      {
        status: 1,
        stderr: expect.stringContaining('its key is not lost'),
      },
    );
    expect(await server.find('cellar')).toEqual(['will.md']);
  });

  test('only the user can reach it, and nothing of it is left when it ends', async () => {
    const home = await indexedHome();
    const server = await startServer(home);
    const { address } = readInvitation(home.dataDir);
    for (const path of [dirname(address), invitationPath(home.dataDir)])
      expect(statSync(path).mode & 0o077).toBe(0);
    await server.client.close();
    expect([dirname(address), invitationPath(home.dataDir)].filter(existsSync)).toEqual([]);
  });

  test('a client that differs from the host does the work itself', async () => {
    const home = await indexedHome();
    await startServer(home);
    const copy = join(home.base, 'copy');
    cpSync(home.dataDir, copy, { recursive: true });
    for (const env of [{ DOWSER_DATA_DIR: copy }, { TZ: 'Asia/Tokyo' }, { DOWSER_KEY: 'another' }]) {
      const batch = startBatch(home, env);
      expect(await batch.find('cellar')).toEqual(['will.md']);
      expect(hasEngine(batch.pid), JSON.stringify(env)).toBe(true);
    }
  });

  test('no query is sent to a listener that has not read the invitation', async () => {
    const home = await indexedHome();
    const address = join(home.base, 'socket');
    let heard = '';
    const stranger = createServer((socket) =>
      socket.on('data', (data) => {
        heard += data;
        socket.write('{"id":1,"value":"a guess"}\n');
      }),
    );
    await once(stranger.listen(address), 'listening');
    onTestFinished(() => void stranger.close());
    writeFileSync(invitationPath(home.dataDir), JSON.stringify({ address, password: 'a', countersign: 'b' }));
    expect(names((await home.json(['search', 'cellar', '--mode', 'fts'])).hits)).toEqual(['will.md']);
    expect(JSON.parse(heard)).toMatchObject({ method: 'greet', args: ['a'] });
  });

  test('clients do without a host that hangs, whether or not they had joined it', async () => {
    const home = await indexedHome();
    const server = await startServer(home);
    const joined = startBatch(home);
    await joined.find('roof');
    process.kill(server.pid, 'SIGSTOP');
    onTestFinished(() => void process.kill(server.pid, 'SIGCONT'));
    const found = await Promise.all([joined.find('cellar'), startBatch(home).find('cellar')]);
    expect(found).toEqual([['will.md'], ['will.md']]);
  });

  test('a written answer is streamed through the host, and started again if the host is killed', async () => {
    const home = await indexedHome([]);
    const host = await startServer(home);
    const answer = 'The roof repair cost 4,200 euros. [1]';
    const { server, requests } = await mockServer((response) => {
      if (requests.length > 1) saying(answer)(response);
      else stream(response, `${answer} And then`);
    });
    const flags = ['--server', server.url, '--model', server.model];
    const asking = home.start(['ask', 'what did the roof repair cost', ...flags]);
    let printed = '';
    asking.stdout.on('data', (data) => (printed += data));
    await expect.poll(() => printed, SOON).toContain('4,200');
    process.kill(host.pid, 'SIGKILL');
    expect((await once(asking, 'close'))[0]).toBe(0);
    expect(printed.split('\n').slice(0, 2)).toEqual([expect.stringContaining(answer), answer]);
  });

  test('a folder that is kept from MCP is hidden from servers, and from nobody else', async () => {
    const home = await indexedHome();
    const [first, second] = [await startServer(home), await startServer(home)];
    await home.json(['config', 'mcp', 'off', home.path('other')]);
    expect([await first.find('bowline'), await second.find('bowline')]).toEqual([[], []]);
    expect(await startBatch(home).find('bowline')).toEqual(['knots.md']);
    expect(hasEngine(second.pid)).toBe(false);
  });

  test('servers give way to the app, and one keeps the index current when it has quit', async () => {
    const home = await indexedHome();
    const servers = await Promise.all([startServer(home), startServer(home)]);
    const engines = () => servers.filter(({ pid }) => hasEngine(pid)).length;
    const window = await launchDowser({ dataDir: home.dataDir, modelDir });
    onTestFinished(window.close);
    await expect.poll(engines, SOON).toBe(0);
    expect(await servers[0].find('cellar')).toEqual(['will.md']);

    await window.close();
    writeFiles(home.notes, { 'new.md': 'A quokka came by.' });
    for (const { find } of servers) await expect.poll(() => find('quokka'), SOON).toEqual(['new.md']);
    await expect.poll(engines, SOON).toBe(1);
  });
});
