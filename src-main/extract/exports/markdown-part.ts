import { inMemory } from '../containers/content.ts';
import type { Part } from '../containers/part.ts';

/** A note of an app, on its way to becoming a Markdown file. */
export interface AppNote {
  /** Whatever is empty is left out. */
  fields: Record<string, string | string[] | Date | null | undefined>;
  body: string;
}

/** With the fields as front matter, so that one reader gives its text, tasks and links, and any editor opens it. */
export function asMarkdown({ fields, body }: AppNote): string {
  // JSON's strings and lists are YAML's too.
  const lines = Object.entries(fields)
    .map(([key, value]) => [key, JSON.stringify(value ?? null)])
    .filter(([, value]) => !['null', '""', '[]'].includes(value))
    .map(([key, value]) => `${key}: ${value}\n`);
  return lines.length > 0 ? `---\n${lines.join('')}---\n${body}\n` : `\n${body}\n`;
}

export function markdownPart(key: string, note: AppNote): Part {
  return { key: key.replaceAll('/', '_'), name: null, path: 'note.md', content: inMemory(asMarkdown(note)) };
}

/** Text that is to stay as it is, inside Markdown. */
export function escapeMarkdown(text: string): string {
  return text.replace(/https?:\/\/\S+|[\\`*_[\]<%]|^[ \t]*(?:#+ |[>=~])/gm, (found) =>
    found.startsWith('http') ? found : found.replace(/\S/, '\\$&'),
  );
}

/** For an app whose notes need no title, the first line that has words. */
export function firstLineOf(markdown: string): string | undefined {
  const line = markdown
    .slice(0, 2000)
    .split('\n')
    .map((written) =>
      written.replace(/!\[[^\]]*\]\([^)]*\)|^[\s#>*-]*(?:\[[ xX]\])?|\*\*|\\(?=\W)/g, '').trim(),
    )
    .find((words) => /[\p{L}\p{N}]/u.test(words));
  return line && (line.length > 80 ? `${line.slice(0, 80).replace(/\s+\S*$/, '')}…`.toWellFormed() : line);
}
