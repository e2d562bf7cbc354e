import { itemsOf, type Piece, type Run, runsOf, sentencesOf, tidy } from './layout.ts';

/** What can be quoted by itself. */
export interface Statement extends Piece {
  kind: 'sentence' | 'row' | 'command' | 'list' | 'property';
  /** The heading, lead-in or question that it stands under. */
  under: string;
  /** Who speaks, in a line such as "Ann: ...". */
  speaker: string;
  /** The sentence before it in its paragraph. */
  previous: string;
  /** Where the command, the items or the value start, after what leads in to them. */
  bodyStart: number;
}

/** A command or a list is cut at the first line end past this. */
const LONGEST_BODY = 500;
/** A fragment that is alone under a heading or a question is quoted with it. */
const LONGEST_FRAGMENT = 60;

const LEADS_IN = /[:：]$/;
const ASKS = /[?？]$/;
const SPEAKER = /^(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)?): /u;

export function statement(kind: Statement['kind'], piece: Piece, more: Partial<Statement> = {}): Statement {
  return {
    kind,
    text: piece.text,
    line: piece.line,
    under: '',
    speaker: '',
    previous: '',
    bodyStart: 0,
    ...more,
  };
}

/** A command or a list, after its lead-in if it has one. */
function group(kind: 'command' | 'list', lead: Piece | undefined, body: Piece, under: string): Statement {
  const cut = body.text.indexOf('\n', LONGEST_BODY);
  const text = cut < 0 ? body.text : `${body.text.slice(0, cut)}\n…`;
  if (!lead) return statement(kind, { ...body, text }, { under });
  return statement(
    kind,
    { ...lead, text: `${lead.text}\n${text}` },
    { under, bodyStart: lead.text.length + 1 },
  );
}

/** A row says little without the names of its columns, and they say nothing without a row. */
function rowsIn({ text, line }: Run, under: string, headerAbove: string): Statement[] {
  const rows = text.split('\n').map((row) => row.split('\t').map(tidy));
  const header = line === 0 && headerAbove ? headerAbove.split('\t').map(tidy) : rows[0];
  const isNumeric = (cell: string): boolean => /\d/.test(cell) && !/^(\p{L}+ ?\d+|(19|20)\d\d)$/u.test(cell);
  const hasHeader = rows.length > 1 && !header.some(isNumeric);
  return rows.flatMap((cells, i) => {
    if ((hasHeader && cells === header) || cells.every((cell) => cell === '')) return [];
    const isNamed = hasHeader && cells.length === header.length;
    const named = cells.map((cell, column) => (cell && isNamed ? `${header[column]}: ${cell}` : cell));
    return statement('row', { text: named.filter(Boolean).join(', '), line: line + i }, { under });
  });
}

/** The sentences of an item. A question is not one, and stands over what follows it. */
function sentencesIn(item: Piece, under: string): Statement[] {
  const speaker = SPEAKER.exec(item.text)?.[1] ?? '';
  return sentencesOf(item).map((sentence, i, all) =>
    statement('sentence', sentence, { under, speaker, previous: all[i - 1]?.text ?? '' }),
  );
}

function proseIn(run: Run, heading: string, lead: Piece | undefined): Statement[] {
  const items = itemsOf(run);
  const body = (from: number): Piece => ({
    text: items
      .slice(from)
      .map((item) => tidy(item.text))
      .join('\n'),
    line: items[from].line,
  });
  const isFragment = run.text.length <= LONGEST_FRAGMENT && !/[.!?:。！？：]$/.test(run.text);
  const isLed = lead !== undefined && (LEADS_IN.test(lead.text) || isFragment);
  const statements = items.length > 1 || isLed ? [group('list', lead, body(0), heading)] : [];
  if (items.length === 1 && isLed && isFragment) return statements;
  let under = lead && lead.text !== heading ? `${heading}\n${lead.text}`.trim() : heading;
  for (const [i, item] of items.entries()) {
    const sentences = sentencesIn(item, under);
    statements.push(...sentences);
    const last = sentences.at(-1);
    if (!last || i === items.length - 1 || !(LEADS_IN.test(last.text) || ASKS.test(last.text))) continue;
    under = `${heading}\n${last.text}`.trim();
    if (LEADS_IN.test(last.text)) statements.push(group('list', last, body(i + 1), heading));
  }
  return statements;
}

function commandsIn(run: Run, heading: string, lead: Piece | undefined): Statement[] {
  // In a sheet of commands, each with its comment, each is an answer of its own.
  const commented = run.text
    .split('\n')
    .map((text, i) => ({ text: tidy(text), line: run.line + i }))
    .filter(({ text }) => /\S (#|--|\/\/) \p{L}/u.test(text));
  const each =
    commented.length > 1 ? commented.map((line) => group('command', undefined, line, heading)) : [];
  return [group('command', lead, run, heading), ...each];
}

/** What introduces a run: a heading, a lead-in or a question just above it, or for a command any sentence. */
function leadOf(run: Run, above: Run | undefined): Piece | undefined {
  if (above?.kind === 'heading') return above;
  const last = above?.kind === 'text' ? sentencesOf(itemsOf(above).at(-1)!).at(-1) : undefined;
  return last && (run.kind === 'code' || LEADS_IN.test(last.text) || ASKS.test(last.text)) ? last : undefined;
}

/**
 * The statements that lie in these lines of a text, or begin or end there. A heading, a question or a lead-in is
 * never one without what follows it. `headerAbove` is the header of a table that the text starts inside.
 */
export function statementsOf(
  text: string,
  headings: readonly string[],
  [first, last] = [0, Infinity],
  headerAbove = '',
): Statement[] {
  const runs = runsOf(text, headings);
  const statements: Statement[] = [];
  let heading = '';
  for (const [i, run] of runs.entries()) {
    if (run.kind === 'heading') heading = tidy(run.text);
    if (run.kind === 'heading' || run.end <= first || (runs[i - 1]?.line ?? 0) > last) continue;
    const lead = leadOf(run, runs[i - 1]);
    if (run.kind === 'table') statements.push(...rowsIn(run, lead?.text ?? heading, headerAbove));
    else statements.push(...(run.kind === 'code' ? commandsIn : proseIn)(run, heading, lead));
  }
  return statements.filter(({ kind, text: own, line, bodyStart }) => {
    if (kind === 'command' || kind === 'list') return line <= last && !LEADS_IN.test(own.slice(bodyStart));
    return line >= first && line <= last && !LEADS_IN.test(own) && !ASKS.test(own);
  });
}
