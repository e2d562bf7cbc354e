import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { downloadFiles } from '../../src-main/models/download.ts';
import { PinnedFiles } from '../../src-main/models/pinned-files.ts';
import { writeFiles } from '../support/vault.ts';
import { localServer, temporaryFolder } from './support.ts';

const pin = (bytes) => ({ bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') });
const CONTENT = randomBytes(200_000);
const FILE = { path: 'data.bin', ...pin(CONTENT) };

async function download(baseUrl, { root = temporaryFolder(), ...more } = {}) {
  const set = { name: 'The data', folder: 'set', files: [FILE], baseUrl, ...more };
  const pinned = new PinnedFiles(root);
  await downloadFiles(pinned, set, new AbortController().signal, () => {});
  expect(await pinned.locate(set)).toMatchObject({ state: 'ready' });
  expect(readdirSync(join(root, 'set'))).toEqual([FILE.path]);
  return readFileSync(join(root, 'set', FILE.path));
}

test('a broken download goes on from where it was', async () => {
  const starts = [];
  const { url } = await localServer((request, response) => {
    const start = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    starts.push(start);
    response.writeHead(206);
    if (starts.length > 1) response.end(CONTENT.subarray(start));
    else response.write(CONTENT.subarray(start, 60_000), () => setTimeout(() => response.destroy(), 200));
  });
  const root = temporaryFolder();
  writeFiles(root, { 'set/data.bin.part': CONTENT.subarray(0, 50_000) });
  await download(url, { root });
  expect(starts).toEqual([50_000, 60_000]);
});

test('a server that ignores the range gives the whole file', async () => {
  const { url } = await localServer((_, response) => response.end(CONTENT));
  const root = temporaryFolder();
  writeFiles(root, { 'set/data.bin.part': 'left from before' });
  expect((await download(url, { root })).equals(CONTENT)).toBe(true);
});

test('a busy server is given the time it asks for, within reason', async () => {
  const times = [];
  const { url } = await localServer((_, response) => {
    if (times.push(Date.now()) === 2) response.end(CONTENT);
    else response.writeHead(429, { 'retry-after': times.length === 1 ? '1' : '86400' }).end();
  });
  await download(url);
  expect(times[1] - times[0]).toBeGreaterThan(900);
  await expect(download(url)).rejects.toThrow(/^The data could not be downloaded.*429/);
  expect(times).toHaveLength(3);
});

test('HTTPS_PROXY is used', async () => {
  const origin = await localServer((_, response) => response.end());
  const proxy = await localServer((_, response) => response.end());
  const tunnels = [];
  proxy.server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  for (const name of ['https_proxy', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
  vi.stubEnv('HTTPS_PROXY', proxy.url);
  await expect(download(origin.url.replace('http', 'https'))).rejects.toMatchObject({
    code: 'download-failed',
  });
  expect(tunnels).toEqual([new URL(origin.url).host]);
});

test('a file that the server lacks is made from its source, and checked too', async () => {
  const { url } = await localServer((request, response) =>
    request.url === '/source' ? response.end(CONTENT) : response.writeHead(404).end(),
  );
  const made = CONTENT.subarray(0, 1000);
  const files = [{ ...FILE, standIn: { ...pin(made), source: { ...FILE, path: 'source' } } }];
  const cut = (length) => async (path) => readFileSync(path).subarray(0, length);
  expect(await download(url, { files, makeStandIn: cut(1000) })).toEqual(made);
  await expect(download(url, { files, makeStandIn: cut(999) })).rejects.toThrow('wrong checksum');
});
