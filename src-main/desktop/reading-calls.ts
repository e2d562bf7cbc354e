import { basename } from 'node:path';
import * as v from 'valibot';
import type { EngineApi } from '../contract/engine-api.ts';
import { LIMITS } from '../contract/limits.ts';
import type { NoteAddress } from '../contract/note.ts';
import type { ReadingApi } from '../contract/reading.ts';
import { QueryText } from '../contract/request.ts';
import { Text, wholeNumberBetween } from '../contract/validate.ts';
import { Address, type Arguments, Count } from './arguments.ts';
import { blockFinder } from './logseq-blocks.ts';
import { FULL, GLANCE, loadPreview } from './preview.ts';

const RELATED_NOTES = 5;

export const READING_ARGUMENTS: Arguments<ReadingApi> = {
  preview: [Text, Count, v.nullish(Text)],
  fullPreview: [Address, Count],
  related: [Address],
  incomingLinks: [Address, wholeNumberBetween(1, LIMITS.hits)],
  highlight: [QueryText, v.array(Text)],
  resolveLink: [Address, Text],
  containers: [Address],
  scannedWords: [Address],
};

/** Not every start of a part's address is a note: the folders of a zip are not. */
async function containers(
  engine: EngineApi,
  { path, part }: NoteAddress,
): ReturnType<ReadingApi['containers']> {
  const steps = part?.split('/') ?? [];
  const outer = await Promise.all(
    steps.map((_, count) => engine.readNote(path, steps.slice(0, count).join('/') || null).catch(() => null)),
  );
  return outer.flatMap((note) =>
    note ? { path, part: note.part, title: note.trail.at(-1) ?? basename(path) } : [],
  );
}

export function readingCalls(engine: EngineApi): ReadingApi {
  const findBlock = blockFinder(engine);
  return {
    preview: (path, line, part = null) => loadPreview(engine, { path, part }, line, GLANCE),
    fullPreview: (note, line) => loadPreview(engine, note, line, FULL),
    related: (note) => engine.related({ ...note, limit: RELATED_NOTES }),
    incomingLinks: (note, limit) => engine.incomingLinks(note, { limit }),
    highlight: (query, texts) => engine.highlight(query, texts),
    async resolveLink(from, target) {
      const own = await engine.resolveLink(from, target.replace(/#.*/s, ''));
      const block = own && /^#\^([\da-f-]{36})$/.exec(target)?.[1];
      const page = block && (await findBlock(from.path, block));
      return page ? { path: page, part: null } : own;
    },
    containers: (note) => containers(engine, note),
    scannedWords: (note) => engine.scannedWords(note),
  };
}
