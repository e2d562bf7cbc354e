import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export interface JudgedQuery {
  id: string;
  /** Its premise is false, so no note answers it. */
  isAdversarial: boolean;
  text: string;
  /** The grade of each relevant note, by file name. */
  grades: Map<string, number>;
}

interface Document {
  _id: string;
  title?: string;
  text: string;
  date?: string;
}

/** In LoCoMo. */
const ADVERSARIAL_CATEGORY = 5;

export const readLines = (path: string): string[] =>
  readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
const fileNameOf = (id: string): string => `${encodeURIComponent(id)}.md`;

/** Writes a BEIR corpus out as Markdown notes. A note that is already right is left alone, and keeps its vectors. */
export function writeNotes(collection: string, folder: string, keeps = (_index: number) => true): void {
  mkdirSync(folder, { recursive: true });
  const stale = new Set(readdirSync(folder));
  for (const line of readLines(join(collection, 'corpus.jsonl')).filter((_, i) => keeps(i))) {
    const { _id, title, text, date } = JSON.parse(line) as Document;
    const facts = [title && `title: ${JSON.stringify(title)}\n`, date && `date: ${date}\n`]
      .filter(Boolean)
      .join('');
    const note = `${facts && `---\n${facts}---\n`}${text}\n`;
    const path = join(folder, fileNameOf(_id));
    if (!stale.delete(basename(path)) || readFileSync(path, 'utf8') !== note) writeFileSync(path, note);
  }
  for (const name of stale) rmSync(join(folder, name));
}

export function readQueries(collection: string, { withAdversarial = false } = {}): JudgedQuery[] {
  const qrels = [join(collection, 'qrels.tsv'), join(collection, 'qrels', 'test.tsv')];
  const judgements = readLines(qrels.find((path) => existsSync(path)) ?? qrels[0]).map((line) =>
    line.split('\t'),
  );
  const relevant = Map.groupBy(
    judgements.filter(([, , grade]) => Number(grade) > 0),
    ([query]) => query,
  );
  return readLines(join(collection, 'queries.jsonl'))
    .map((line) => JSON.parse(line) as { _id: string; text: string; category?: number })
    .filter(
      ({ _id, category }) => relevant.has(_id) && (withAdversarial || category !== ADVERSARIAL_CATEGORY),
    )
    .map(({ _id, text, category }) => ({
      id: _id,
      isAdversarial: category === ADVERSARIAL_CATEGORY,
      text,
      grades: new Map(relevant.get(_id)!.map(([, document, grade]) => [fileNameOf(document), Number(grade)])),
    }));
}

/** With linear gains, as trec_eval and BEIR compute it. */
export function ndcgAt10(ranking: readonly string[], grades: JudgedQuery['grades']): number {
  const discounted = (gains: number[]): number =>
    gains.slice(0, 10).reduce((sum, gain, i) => sum + gain / Math.log2(i + 2), 0);
  return (
    discounted(ranking.map((name) => grades.get(name) ?? 0)) /
    discounted([...grades.values()].sort((a, b) => b - a))
  );
}

export function recallAt100(ranking: readonly string[], grades: JudgedQuery['grades']): number {
  return ranking.slice(0, 100).filter((name) => grades.has(name)).length / grades.size;
}
