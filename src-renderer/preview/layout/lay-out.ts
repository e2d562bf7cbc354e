import type { Root } from 'hast';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { alignLines } from './align.ts';
import { anchorKey } from './anchors.ts';
import { fillEmbeds, type Sources } from './embeds.ts';
import { pageTree } from './html.ts';
import { markdownTree } from './markdown.ts';
import { plainTree, slidesTree } from './plain.ts';
import { withProperties } from './properties.ts';
import { type LaidOut, toSections } from './sections.ts';
import { childrenOf, elementsOf, textOf } from './walk.ts';

export interface NoteLayout extends LaidOut {
  /** It shows other notes, and so may change when they do. */
  embeds: boolean;
}

/** In these a tab is only a tab. */
const AS_TYPED = /^(txt|text|log|org|rst|ipynb|md)$/;

async function markupTree({ format, text, firstLine }: Preview): Promise<Root | null> {
  if (format === 'markdown') return markdownTree(text, firstLine);
  if (format === 'org') return (await import('./org.ts')).orgTree(text, firstLine);
  if (format === 'rst') return (await import('./rst.ts')).rstTree(text, firstLine);
  return null;
}

async function fileTree({ format, source }: Preview): Promise<Root | null> {
  if (source === null) return null;
  if (format === 'sheets') return (await import('./sheets.ts')).sheetsTree(source);
  if (typeof source === 'string') {
    return format === 'notebook' ? (await import('./notebook.ts')).notebookTree(source) : pageTree(source);
  }
  if (format === 'word') return (await import('./word.ts')).wordTree(source);
  return (await import('./mail.ts')).mailTree(source);
}

async function structuredTree(note: Preview): Promise<Root | null> {
  const fromFile = await fileTree(note);
  if (fromFile) return alignLines(fromFile, note.text);
  if (note.format === 'mail') return (await import('./mail.ts')).indexedMailTree(note);
  return note.format === 'slides' && note.pageStarts.length > 0 ? slidesTree(note) : markupTree(note);
}

/** The header shows the title already. */
function dropTitle(tree: Root, title: string): void {
  const first = childrenOf(tree).find(({ properties }) => properties.dataAs !== 'properties');
  if (first?.tagName !== 'h1' || anchorKey(textOf(first)) !== anchorKey(title)) return;
  tree.children.splice(tree.children.indexOf(first), 1);
}

async function dressCode(tree: Root): Promise<void> {
  const blocks = elementsOf(tree).filter(({ tagName }) => tagName === 'pre');
  const code = blocks.flatMap(childrenOf).filter(({ properties }) => properties.className);
  const diagrams = blocks.filter(
    (pre) => String(childrenOf(pre)[0]?.properties.className) === 'language-mermaid',
  );
  if (code.length > diagrams.length) (await import('./colour-code.ts')).colourCode(code);
  if (diagrams.length > 0) await (await import('./diagrams.ts')).drawDiagrams(diagrams);
}

async function finish(tree: Root, note: Preview, linked: Sources['linked']): Promise<NoteLayout> {
  dropTitle(tree, note.title);
  // These show their own, as they were written.
  if (!['markdown', 'org', 'rst', 'mail'].includes(note.format) && note.firstLine === 1) {
    withProperties(
      tree,
      note.properties.map(({ key, value }) => [key, value]),
    );
  }
  const embeds = await fillEmbeds(tree, note, { linked, treeOf: markupTree });
  await dressCode(tree);
  return { ...toSections(tree), embeds };
}

export async function layOut(note: Preview, linked: Sources['linked']): Promise<NoteLayout> {
  try {
    const tree = await structuredTree(note);
    if (tree) return await finish(tree, note, linked);
  } catch {
    // A file that its library refuses, or markup nested too deeply to walk, is still worth showing as text.
  }
  return finish(plainTree(note, !AS_TYPED.test(note.type)), note, linked);
}
