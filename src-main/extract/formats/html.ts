import { decodeHtml } from '../../text/decode-html.ts';
import { countLineEnds } from '../../text/lines.ts';
import { decodeSource } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import type { ExtractedNote } from '../note.ts';
import { documentTitle, Properties } from '../properties.ts';

/** A page with longer lines than this, on average, was written by a program: its lines mean nothing. */
const MINIFIED_LINE_LENGTH = 1000;
/** Meta elements that speak to browsers, crawlers and social networks. */
const FOR_PROGRAMS =
  /:|^(?:viewport|generator|originator|progid|referrer|robots|rating$|revisit|format|color|theme|application|handheld)|(?:bot|token|nonce|verif|csrf|mobile|apple|google|msapp|msvalid)|^(?!citation_).*[-_.].*[-_.]/i;

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source: html, warnings } = await decodeSource(bytes, decodeHtml);
  const writer = new FlowWriter();
  const keepLines = html.length / (countLineEnds(html) + 1) < MINIFIED_LINE_LENGTH;
  const head = writeHtml(html, writer, { keepLines, linksToFiles: true });

  const properties = new Properties();
  for (const [name, content] of head.meta) {
    const key = name.replace(/^(?:dc|dcterms|article)[.:]|_time$/gi, '');
    properties.set(key, content);
    if (!FOR_PROGRAMS.test(key)) properties.add(key.replace(/^citation_/, ''), content);
  }
  const body = writer.finish();
  const title = documentTitle(head.title) ?? body.title;
  return properties.describe({ ...body, title, warnings });
}
