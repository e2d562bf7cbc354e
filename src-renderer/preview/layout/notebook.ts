import type { ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import { pageTree } from './html.ts';
import { markdownTree } from './markdown.ts';
import { as, codeBlock, root } from './build.ts';
import { elementsOf } from './walk.ts';

/** Jupyter stores a text as one string or as a list of lines. */
type Lines = string | string[] | undefined;
type Bundle = Record<string, Lines>;

interface Output {
  text?: Lines;
  data?: Bundle;
  ename?: string;
  evalue?: string;
}

interface Cell {
  cell_type: string;
  source: Lines;
  outputs?: Output[];
  attachments?: Record<string, Bundle>;
}

interface Notebook {
  cells: Cell[];
  metadata?: { language_info?: { name?: string }; kernelspec?: { language?: string } };
}

const OUTPUT_CHARACTERS = 10_000;
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

const textIn = (lines: Lines) => [lines ?? ''].flat().join('').replace(/\r\n/g, '\n');

function pictureIn(bundle: Bundle = {}): string | undefined {
  const type = ['image/png', 'image/jpeg', 'image/gif'].find((known) => bundle[known]);
  if (type) return `data:${type};base64,${textIn(bundle[type]).replace(/\s/g, '')}`;
  const drawing = textIn(bundle['image/svg+xml']);
  return drawing ? `data:image/svg+xml,${encodeURIComponent(drawing)}` : undefined;
}

function prose(source: string, attachments: Cell['attachments'] = {}): ElementContent[] {
  const tree = markdownTree(source);
  for (const { properties } of elementsOf(tree)) {
    const name = /^attachment:(.*)/.exec(String(properties.src))?.[1];
    if (name) properties.src = pictureIn(attachments[decodeURIComponent(name)]);
  }
  return tree.children as ElementContent[];
}

function output({ text, data = {}, ename, evalue }: Output): ElementContent[] {
  const src = pictureIn(data);
  if (src) return [h('p', h('img', { src, alt: 'Output' }))];
  const html = textIn(data['text/html']);
  if (html.includes('<table')) return pageTree(html).children as ElementContent[];
  const markdown = textIn(data['text/markdown'] ?? data['text/latex']);
  if (markdown) return prose(markdown);
  const printed = ename ? `${ename}: ${evalue}` : textIn(text ?? data['text/plain']);
  const shown = printed.slice(0, OUTPUT_CHARACTERS).replace(TERMINAL_CODE, '');
  return shown.trim() ? [as('output', codeBlock(shown))] : [];
}

/** Throws if the notebook is not of version 4's shape. */
export function notebookTree(source: string): Root {
  const { cells, metadata } = JSON.parse(source) as Notebook;
  const language = metadata?.language_info?.name ?? metadata?.kernelspec?.language ?? 'python';
  return root(
    cells.flatMap(({ cell_type: type, source: lines, outputs = [], attachments }) => {
      const text = textIn(lines);
      if (type === 'markdown') return prose(text, attachments);
      return text.trim()
        ? [codeBlock(text, type === 'code' ? language : ''), ...outputs.flatMap(output)]
        : [];
    }),
  );
}
