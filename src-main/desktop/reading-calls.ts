import * as v from 'valibot';
import type { EngineApi } from '../contract/engine-api.ts';
import type { ReadingApi } from '../contract/reading.ts';
import { QueryText } from '../contract/request.ts';
import { Text } from '../contract/validate.ts';
import { type Arguments, Count } from './arguments.ts';
import { loadPreview } from './preview.ts';

const RELATED_NOTES = 4;

export const READING_ARGUMENTS: Arguments<ReadingApi> = {
  preview: [Text, Count],
  related: [Text],
  highlight: [QueryText, v.array(Text)],
  resolveLink: [Text, Text],
};

export function readingCalls(engine: EngineApi): ReadingApi {
  return {
    preview: (path, line) => loadPreview(engine, path, line),
    related: (path) => engine.related({ path, limit: RELATED_NOTES }),
    highlight: (query, texts) => engine.highlight(query, texts),
    resolveLink: async (path, target) =>
      (await engine.resolveLink({ path, part: null }, target))?.path ?? null,
  };
}
