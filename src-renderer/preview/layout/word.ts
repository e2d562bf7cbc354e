import type { Root } from 'hast';
import mammoth from 'mammoth';
import { pageTree } from './html.ts';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  'u => u',
  'highlight => mark',
  'comment-reference => sup',
];

export async function wordTree(bytes: Uint8Array): Promise<Root> {
  const { value } = await mammoth.convertToHtml(
    { arrayBuffer: bytes.slice().buffer },
    { styleMap: STYLES, includeEmbeddedStyleMap: false, externalFileAccess: false },
  );
  return pageTree(value);
}
