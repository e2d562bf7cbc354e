import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { KNOWN_MODELS } from '../../src-main/models/descriptors.ts';
import { modelDir } from '../support/model.ts';

export const [MODEL] = KNOWN_MODELS;
export const WEIGHTS = MODEL.files.at(-1).path;
export const installedFolder = join(modelDir, MODEL.folder);

export const GERMAN = {
  'Miete.md': 'Die Miete für die Wohnung wird am ersten des Monats überwiesen, und sie ist nicht gestiegen.',
  'Garten.md': 'Im Herbst werden die Äpfel geerntet, und wir bringen sie mit dem Rad zu den Nachbarn.',
  'Arzt.md': 'Der Arzt hat gesagt, dass ich mit dem Knie noch nicht auf den Berg steigen soll.',
};

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'dowser-models-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function copyModel(folder) {
  for (const { path } of MODEL.files) cpSync(join(installedFolder, path), join(folder, path));
  return folder;
}

/** A server on the loopback interface that lasts for the running test. */
export async function localServer(respond) {
  const server = createServer(respond);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** Serves the installed model on the loopback interface. `sendWeights` may be replaced to make that go wrong. */
export async function mockHub() {
  const hub = { requests: [], sendWeights: (response, bytes) => response.end(bytes) };
  const { url } = await localServer((request, response) => {
    const path = request.url.replace(`/${MODEL.folder}/resolve/${MODEL.revision}/`, '');
    if (!MODEL.files.some((file) => file.path === path)) return void response.writeHead(404).end();
    hub.requests.push(path);
    const bytes = readFileSync(join(installedFolder, path));
    if (path === WEIGHTS) hub.sendWeights(response, bytes);
    else response.end(bytes);
  });
  vi.stubEnv('HF_ENDPOINT', url);
  vi.stubEnv('DOWSER_OFFLINE', '');
  return hub;
}

export async function expectFallback(engine, reason) {
  const query = 'dough kitchen stars autumn';
  const { hits } = await engine.search({ query, mode: 'fts' });
  expect(hits.length).toBeGreaterThan(1);
  for (const mode of ['hybrid', 'vector']) {
    const response = await engine.search({ query, mode });
    expect(response).toMatchObject({ modeUsed: 'fts', degraded: { reason } });
    expect(response.hits).toEqual(hits);
  }
}

export async function firstByMeaning(engine) {
  const { modeUsed, hits } = await engine.search({ query: 'baking a loaf', mode: 'vector' });
  return modeUsed === 'vector' ? hits[0]?.title : null;
}
