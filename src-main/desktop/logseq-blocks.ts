import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { EngineApi } from '../contract/engine-api.ts';
import { localFile } from './local-files.ts';

const FOLDERS = ['pages', 'journals'];
const BLOCK_ID = /^\s*(?:- )?id:: ([\da-f-]{36})\s*$/gm;

async function readIds(engine: EngineApi, graph: string): Promise<Map<string, string>> {
  const pages = new Map<string, string>();
  for (const folder of FOLDERS.map((name) => join(graph, name))) {
    for (const name of await readdir(folder).catch(() => [])) {
      if (!name.endsWith('.md')) continue;
      const path = join(folder, name);
      const text = await localFile(engine, path)
        .then((file) => readFile(file, 'utf8'))
        .catch(() => '');
      for (const [, id] of text.matchAll(BLOCK_ID)) pages.set(id, path);
    }
  }
  return pages;
}

/** Logseq refers to a block by its id alone, which the index does not keep. One reading of a graph serves a run of previews. */
export function blockFinder(engine: EngineApi): (from: string, id: string) => Promise<string | undefined> {
  const graphs = new LRUCache<string, Map<string, string>>({
    max: 4,
    ttl: 30_000,
    fetchMethod: (graph) => readIds(engine, graph),
  });
  return async (from, id) => (await graphs.fetch(dirname(dirname(from))))?.get(id);
}
