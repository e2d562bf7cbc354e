import * as v from 'valibot';
import { decodeText, withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { markdownBody } from '../markdown/blocks.ts';
import type { ExtractedNote } from '../note.ts';
import { Properties } from '../properties.ts';

const Words = v.nullish(v.string(), '');
const Position = v.fallback(v.number(), 0);
const Canvas = v.object({
  nodes: v.optional(
    v.array(v.object({ x: Position, y: Position, text: Words, label: Words, file: Words, url: Words })),
    [],
  ),
  edges: v.optional(v.array(v.object({ label: Words })), []),
});

export function read(bytes: Uint8Array): ExtractedNote {
  // Obsidian creates a new canvas as an empty file.
  const { nodes, edges } = v.parse(Canvas, JSON.parse(decodeText(bytes).trim() || '{}'));
  const writer = new FlowWriter();
  const properties = new Properties();

  for (const { label, text, file, url } of nodes.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    writer.writeParagraph(label, 2);
    writer.writeBody(markdownBody(withUnixLineEnds(text), properties));
    if (url) writer.markLink(url);
    if (file) writer.markFile(file);
    // A card for a note shows the note's name, as a wikilink does.
    if (file.endsWith('.md')) writer.writeParagraph(file.slice(file.lastIndexOf('/') + 1, -'.md'.length));
  }
  for (const { label } of edges) writer.writeParagraph(label);
  // The topmost card's heading names that card, not the canvas.
  return properties.describe({ ...writer.finish(), title: null });
}
