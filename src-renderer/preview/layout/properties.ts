import type { Root } from 'hast';
import { h } from 'hastscript';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { as, type Content, inlineReader, propertyList, tag, taskBox, WEB_ADDRESS } from './build.ts';

export type Entry = [key: string, value: unknown];

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*[^\n:=]+[:=]|\1)((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?=\n|$)/;

const withLinks = inlineReader([
  [
    /\[\[([^[\]|]+)(?:\|([^[\]]*))?\]\]/,
    ([, target, label]) => h('a', { dataWikilink: target }, label || target),
  ],
  [/\[([^[\]]+)\]\(([^\s()]+)\)/, ([, label, href]) => h('a', { href }, label)],
  WEB_ADDRESS,
]);

/** To YAML, a bare `[[link]]` is a list in a list, a bare `#tag` is a comment, and `{{date}}` is a mapping. */
const quoted = (yaml: string) =>
  yaml.replace(/(?<=^[^#\n:]+: +|^ *- +)(?:\[\[|\{\{|#\S).*/gm, (value) => JSON.stringify(value.trim()));

function entriesOf(block: string): Entry[] {
  try {
    const parsed = load(quoted(block), { schema: FAILSAFE_SCHEMA, maxAliases: 0 });
    if (parsed && typeof parsed === 'object') return Object.entries(parsed);
  } catch {
    // TOML, and YAML with a slip in it, are still worth showing as they were typed.
  }
  return [...block.matchAll(/^([^\s#:=][^\n:=]*)[:=](.*(?:\n[ \t-].*)*)/gm)].map(([, key, value]) => [
    key.trim(),
    value.trim().replace(/^"(.*)"$/, '$1'),
  ]);
}

/** The front matter as its author wrote it, links included. Its lines stay in the body, empty. */
export function splitProperties(source: string): { properties: Entry[]; body: string } {
  const found = FRONT_MATTER.exec(source);
  if (!found) return { properties: [], body: source };
  return {
    properties: entriesOf(found[2]),
    body: found[0].replace(/.+/g, '') + source.slice(found[0].length),
  };
}

function valueOf([key, value]: Entry): Content[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value))
    return value.flatMap((item) => [as('item', h('span', valueOf([key, item]))), ' ']);
  if (typeof value === 'object') return [listOf(Object.entries(value))];
  const text = String(value);
  if (/^(true|false)$/.test(text)) return [taskBox(text === 'true')];
  if (!/^(file)?tags?$/i.test(key) || text.includes('[[')) return withLinks(text);
  return (text.match(/[^\s,#:"[\]]+/g) ?? []).flatMap((name) => [tag(name), ' ']);
}

export function listOf(entries: Entry[], line?: number): ReturnType<typeof propertyList> {
  return propertyList(
    entries.map((entry) => [entry[0], valueOf(entry)]),
    line,
  );
}

export function withProperties(tree: Root, entries: Entry[]): Root {
  if (entries.length > 0) tree.children.unshift(listOf(entries, 1));
  return tree;
}
