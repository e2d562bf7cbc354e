import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Citation } from '../../src-main/contract/answer.ts';
import { readLines, readQueries, writeNotes } from '../collection.ts';

export interface LabelledQuestion {
  text: string;
  /** Null if the notes hold no answer. */
  isRight: ((quote: Citation) => boolean) | null;
}

export interface AskSet {
  name: string;
  /** Puts the notes in this folder. */
  prepare(folder: string): LabelledQuestion[];
}

interface WrittenSet {
  /** Notes to start from: a folder of this project, or folders of a vault. */
  folder?: string;
  vault?: string[];
  files?: Record<string, string>;
  questions: { text: string; answer: string | string[] | null }[];
}

const LEFT_OUT_EVERY = 5;

const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');
const holding =
  (...answers: string[]) =>
  ({ text }: Citation): boolean =>
    answers.some((answer) => squeezed(text).includes(squeezed(answer)));

/** A fifth of the paragraphs are left out, so that some questions on the subject have no answer. */
function withAnswers(collection: string, folder: string): LabelledQuestion[] {
  writeNotes(collection, folder, (index) => index % LEFT_OUT_EVERY !== LEFT_OUT_EVERY - 1);
  const answers = new Map(
    readLines(join(collection, 'answers.jsonl'))
      .map((line) => JSON.parse(line) as { _id: string; answer: string })
      .map(({ _id, answer }) => [_id, answer]),
  );
  return readQueries(collection).map(({ id, text, grades }) => {
    const isAnswered = grades.keys().some((name) => existsSync(join(folder, name)));
    return { text, isRight: isAnswered ? holding(answers.get(id)!) : null };
  });
}

/** With no answers at hand, a quote counts if its note is one that was judged to hold the answer. */
function withFalsePremises(collection: string, folder: string): LabelledQuestion[] {
  writeNotes(collection, folder);
  return readQueries(collection, { withAdversarial: true }).map(({ text, grades, isAdversarial }) => ({
    text,
    isRight: isAdversarial ? null : ({ path }) => grades.has(basename(path)),
  }));
}

/** Those of the collections that can tell whether Ask declines. */
export function collectionSets(collections: string[]): AskSet[] {
  return collections.flatMap((collection) => {
    const hasAnswers = existsSync(join(collection, 'answers.jsonl'));
    const questions = readQueries(collection, { withAdversarial: true });
    if (!hasAnswers && !questions.some(({ isAdversarial }) => isAdversarial)) return [];
    const label = hasAnswers ? withAnswers : withFalsePremises;
    return { name: basename(collection), prepare: (folder) => label(collection, folder) };
  });
}

/** The model-labelled questions beside this file. Those on a vault need the folder that the vaults are unpacked in. */
export function writtenSets(vaults: string | undefined): AskSet[] {
  const names = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => {
    const set = JSON.parse(readFileSync(join(import.meta.dirname, name), 'utf8')) as WrittenSet;
    if (set.vault && !vaults) return [];
    const prepare = (folder: string): LabelledQuestion[] => {
      const sources = set.vault?.map((path) => join(vaults!, path)) ?? [];
      if (set.folder) sources.push(join(import.meta.dirname, '../..', set.folder));
      for (const source of sources) {
        cpSync(source, join(folder, basename(source)), { recursive: true, preserveTimestamps: true });
      }
      for (const [path, content] of Object.entries(set.files ?? {})) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), content);
      }
      return set.questions.map(({ text, answer }) => ({
        text,
        isRight: answer === null ? null : holding(...[answer].flat()),
      }));
    };
    return { name: basename(name, '.json'), prepare };
  });
}
