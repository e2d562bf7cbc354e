import type { Root } from 'hast';
import type { Preview } from '../../../src-main/contract/desktop.ts';
import { anchorKey } from './anchors.ts';
import { markdownTree } from './markdown.ts';
import { plainTree, propertyList } from './plain.ts';
import { elementsOf, type LaidOut, textOf, toSections } from './sections.ts';

/** The header shows the title already. */
function dropTitle(tree: Root, title: string): void {
  const first = tree.children.find((node) => node.type === 'element' || textOf(node).trim());
  if (first?.type !== 'element' || first.tagName !== 'h1' || anchorKey(textOf(first)) !== anchorKey(title))
    return;
  tree.children.splice(tree.children.indexOf(first), 1);
}

/** In these a tab is only a tab. */
const AS_TYPED = /\.(txt|text|log|org|rst|ipynb|md)$/i;

async function layOut({ path, text, format, title, firstLine, properties }: Preview): Promise<LaidOut> {
  const lastLine = firstLine + text.split('\n').length - 1;
  if (format === 'markdown') {
    try {
      const tree = markdownTree(text);
      dropTitle(tree, title);
      if (properties.length > 0) tree.children.unshift(propertyList(properties));
      const code = [...elementsOf(tree)].filter(
        (node) => node.tagName === 'code' && node.properties.className,
      );
      if (code.length > 0) (await import('./colour-code.ts')).colourCode(code);
      return toSections(tree, lastLine);
    } catch {
      // Markup nested too deeply to walk is still worth showing as text.
    }
  }
  return toSections(plainTree(text, firstLine, !AS_TYPED.test(path)), lastLine);
}

addEventListener('message', async ({ data }: MessageEvent<Preview>) => postMessage(await layOut(data)));
