import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { countLineEnds } from '../text/lines.ts';
import { isKnownProperty, type Properties } from './properties.ts';

export interface SplitNote {
  /** The source with the lines of its front matter left empty. */
  body: string;
  /** The top-level keys, as written. */
  keys: string[];
}

const OPENING = /^\s{0,20}?(---|\+\+\+)[ \t]*\n/;
const YAML_CLOSING = /^(?:---+|\.\.\.)[ \t]*$/gm;
const TOML_CLOSING = /^\+\+\+[ \t]*$/gm;
/** A template is not valid YAML until it is filled in. */
const TEMPLATE_SLOT = /\{\{|<%/;
const ENTRY = /^["']?([\p{L}\p{N}_$@][^:=\n"']{0,60})["']?[ \t]*[:=：](?!\/\/)/u;
const STARTS_WITH_ENTRY = /^(?:[ \t]*(?:#[^\n]*)?\n){0,40}[ \t]*["']?[\p{L}\p{N}_$@][^:\n]{0,60}:(?!\/\/)/u;

/** Every scalar stays a string, so that 1.10, 007 and dates keep the spelling they were given. */
function parseMapping(yaml: string): Record<string, unknown> | null {
  try {
    const parsed = load(yaml, { schema: FAILSAFE_SCHEMA });
    const isMapping = typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed);
    return isMapping ? (parsed as Record<string, unknown>) : null;
  } catch {
    return null;
  }
}

/** Two levels, since an unquoted [[link]] is a list in a list. No deeper: aliases can nest without end. */
function strings(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) && depth < 3
    ? value.slice(0, 200).flatMap((item) => strings(item, depth + 1))
    : [];
}

/** To YAML, an unquoted [[link]] is a list in a list. */
function asLink(value: unknown): unknown {
  const inner: unknown = Array.isArray(value) && value.length === 1 ? value[0] : null;
  return Array.isArray(inner) && inner.every((part) => typeof part === 'string')
    ? `[[${inner.join(', ')}]]`
    : value;
}

/** A nested key is named by its path, as in `book.author`. Each list or mapping is entered once. */
function addNested(entries: Record<string, unknown>, properties: Properties): void {
  // Aliases can repeat a value without end.
  const entered = new Set<object>();
  function add(key: string, written: unknown, inList: boolean): void {
    const value = asLink(written);
    if (typeof value === 'string') return properties.add(key, inList ? [value] : value);
    if (typeof value !== 'object' || value === null || entered.has(value)) return;
    // A plain list that two keys share belongs to both.
    if (!Array.isArray(value) || value.length > 100 || value.some((item) => typeof item !== 'string')) {
      entered.add(value);
    }
    if (Array.isArray(value)) for (const item of value) add(key, item, true);
    else for (const [name, item] of Object.entries(value)) add(`${key}.${name}`, item, inList);
  }
  for (const [key, value] of Object.entries(entries)) add(key, value, false);
}

/** TOML's strings, numbers, dates and arrays read the same as YAML's. */
function readToml(block: string): Record<string, unknown> {
  const [top, ...tables] = block.split(/^\[{1,2}([^[\]\n]*)\]{1,2}[ \t]*$/m);
  const entries = salvage(top);
  for (let at = 0; at < tables.length; at += 2) entries[tables[at]] ??= salvage(tables[at + 1]);
  return entries;
}

/** Reads each top-level entry alone, so that one mistake costs at most its own value. */
function salvage(block: string): Record<string, unknown> {
  const entries: Record<string, unknown> = Object.create(null);
  for (const entry of block.split(/\n(?=[^\s-])/)) {
    const head = ENTRY.exec(entry.trimStart());
    if (!head) continue;
    const value = entry.trimStart().slice(head[0].length).replaceAll('\t', '  ');
    const parsed = parseMapping(`value: ${value}`)?.value;
    const lines = value.split('\n').map((line) => line.trim());
    const items = lines.filter((line) => line.startsWith('- ')).map((line) => line.slice(2));
    const asWritten = /^title/i.test(head[1]) ? lines[0] : lines[0].replace(/^\[(?!\[)|(?<!\])\]$/g, '');
    entries[head[1]] ??= strings(parsed).join('') ? parsed : items.length > 0 ? items : asWritten;
  }
  return entries;
}

/** To YAML, `tags: #a #b` and `- #a` are comments. Nobody means that. */
function quoteHashTags(block: string): string {
  if (!block.includes(' #')) return block;
  return block.replace(/^(tags?:[ \t]+|[ \t]*- )(#[^\s#"\\][^\n"\\]*)$/gim, '$1"$2"');
}

/** Moves a leading YAML or TOML block into `properties`. Text that only looks like one stays in the body. */
export function splitFrontMatter(source: string, properties: Properties): SplitNote {
  const opening = OPENING.exec(source);
  if (!opening) return { body: source, keys: [] };
  const isYaml = opening[1] === '---';
  const start = opening[0].length;
  const closer = isYaml ? YAML_CLOSING : TOML_CLOSING;
  closer.lastIndex = start;
  const closing = closer.exec(source);

  let end = closing ? closer.lastIndex : start;
  let block = source.slice(start, closing?.index ?? start);
  let entries = closing && isYaml ? parseMapping(quoteHashTags(block)) : null;

  if (!entries) {
    if (isYaml && !STARTS_WITH_ENTRY.test(source.slice(start))) return { body: source, keys: [] };
    if (!closing || (isYaml && holdsProse(block))) {
      block = leadingEntries(source.slice(start));
      end = start + block.length;
      properties.warnings.push(`The front matter has no closing ${opening[1]} line.`);
    } else if (isYaml && !TEMPLATE_SLOT.test(block)) {
      properties.warnings.push(
        'The front matter is not valid YAML, so it was read key by key. Put quotes around values that hold a colon or a bracket.',
      );
    }
    entries = isYaml ? salvage(block) : readToml(block);
  }

  addNested(entries, properties);
  for (const [key, value] of Object.entries(entries)) {
    if (isKnownProperty(key)) properties.set(key, typeof value === 'string' ? value : strings(value));
  }
  return { body: '\n'.repeat(countLineEnds(source, 0, end)) + source.slice(end), keys: Object.keys(entries) };
}

/** Prose after a blank line means that the closing line was forgotten, and a later rule taken for it. */
function holdsProse(block: string): boolean {
  const firstGap = block.indexOf('\n\n');
  const laterLines = firstGap < 0 ? [] : block.slice(firstGap).split('\n');
  return laterLines.some((line) => /^[^\s-]/.test(line) && !ENTRY.test(line));
}

function leadingEntries(text: string): string {
  let end = 0;
  for (const [line] of text.matchAll(/[^\n]*\n?/g)) {
    if (!ENTRY.test(line) && !/^(?:[ \t]+\S|- )/.test(line)) break;
    end += line.length;
  }
  return text.slice(0, end);
}
