import * as v from 'valibot';
import { decodeText, withoutTerminalCodes, withUnixLineEnds } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { writeHtml } from '../html-text.ts';
import { markdownBody } from '../markdown/blocks.ts';
import type { ExtractedNote } from '../note.ts';
import { asTitle, Properties } from '../properties.ts';

/** Enough for a table or a message. What follows is a training log or a dump. */
const OUTPUT_CHARACTERS = 10_000;
/** HTML takes several times the room for the same words. */
const HTML_CHARACTERS = 5 * OUTPUT_CHARACTERS;
/** How Python prints an object that it can only draw. */
const OBJECT_PLACEHOLDER = /^\[?<[^\n]*>\]?\s*$/;

/** Jupyter stores a text as one string or as a list of lines. */
const Lines = v.pipe(
  v.nullish(v.union([v.string(), v.array(v.string())]), ''),
  v.transform((lines) => withUnixLineEnds(typeof lines === 'string' ? lines : lines.join(''))),
);
const Output = v.object({
  text: Lines,
  data: v.optional(v.object({ 'text/plain': Lines, 'text/markdown': Lines, 'text/html': Lines }), {}),
  ename: Lines,
  evalue: Lines,
});
const Cells = v.array(
  v.object({ cell_type: v.string(), source: Lines, input: Lines, outputs: v.nullish(v.array(Output), []) }),
);
const Notebook = v.union([
  v.object({ cells: Cells, metadata: v.fallback(v.object({ title: v.string() }), { title: '' }) }),
  // Before version 4.
  v.object({ worksheets: v.array(v.object({ cells: Cells })) }),
]);

function writeOutput({ text, data, ename, evalue }: v.InferOutput<typeof Output>, writer: FlowWriter): void {
  const plain = (text || data['text/plain'] || (ename && `${ename}: ${evalue}`)).slice(0, OUTPUT_CHARACTERS);
  if (data['text/markdown']) {
    // What a program printed gives the notebook no tags, properties or title.
    const body = markdownBody(data['text/markdown'].slice(0, OUTPUT_CHARACTERS), new Properties());
    writer.writeBody({ ...body, title: null });
  } else if (plain && !OBJECT_PLACEHOLDER.test(plain)) writer.writeParagraph(withoutTerminalCodes(plain));
  else if (data['text/html']) writeHtml(data['text/html'].slice(0, HTML_CHARACTERS), writer);
}

export function read(bytes: Uint8Array): ExtractedNote {
  const notebook = v.parse(Notebook, JSON.parse(decodeText(bytes)));
  const cells = 'cells' in notebook ? notebook.cells : notebook.worksheets.flatMap((sheet) => sheet.cells);
  const writer = new FlowWriter();
  const properties = new Properties();

  cells.forEach(({ cell_type: type, source, input, outputs }, index) => {
    // Quarto puts front matter in the first cell.
    const text = index === 0 && type !== 'code' ? splitFrontMatter(source, properties).body : source || input;
    if (type === 'markdown') writer.writeBody(markdownBody(text, properties));
    else writer.writeParagraph(text, type === 'heading' ? 1 : 0);
    for (const output of outputs) writeOutput(output, writer);
  });
  const body = writer.finish();
  const title = 'metadata' in notebook ? asTitle(notebook.metadata.title) : null;
  return properties.describe({ ...body, title: title ?? body.title });
}
