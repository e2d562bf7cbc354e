import { Parser } from 'htmlparser2';
import { countLineEnds } from '../text/lines.ts';
import type { FlowWriter } from './flow-writer.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = names('script style template title svg iframe select rt rp annotation en-crypt nav');
const PARAGRAPHS = names(
  'address article aside blockquote caption details dl fieldset figcaption figure footer form header hr main ol p pre section summary ul h1 h2 h3 h4 h5 h6',
);
const LINES = names('br dd div dt li legend button center');

export interface HtmlHead {
  title: string;
  /** The name and content of each meta element. */
  meta: [string, string][];
}

/** Writes what a reader of the page sees. With `keepLines`, each word stays on its line of the source. */
export function writeHtml(html: string, writer: FlowWriter, { keepLines = false } = {}): HtmlHead {
  const head: HtmlHead = { title: '', meta: [] };
  let unseenDepth = 0;
  let inTitle = false;
  let preDepth = 0;
  let line = 1;
  let countedTo = 0;

  function currentLine(): number | undefined {
    if (!keepLines) return undefined;
    line += countLineEnds(html, countedTo, parser.startIndex);
    countedTo = Math.max(countedTo, parser.startIndex);
    return line;
  }

  function edge(name: string): void {
    if (PARAGRAPHS.has(name)) writer.endParagraph();
    else if (LINES.has(name)) writer.endLine();
    else if (name === 'table') writer.tableEdge();
  }

  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (unseenDepth > 0 || UNSEEN.has(name)) {
          inTitle = name === 'title' && unseenDepth === 0 && head.title === '';
          unseenDepth++;
          return;
        }
        edge(name);
        if (name === 'pre') preDepth++;
        else if (/^h[1-6]$/.test(name)) writer.markHeading(+name[1]);
        else if (name === 'img')
          writer.write(` ${attributes.alt ?? ''} `.replace(/\s+/g, ' '), currentLine());
        else if (name === 'meta') {
          head.meta.push([attributes.name ?? attributes.property ?? '', attributes.content ?? '']);
        }
      },
      onclosetag(name) {
        if (unseenDepth > 0) {
          unseenDepth--;
          inTitle = false;
          return;
        }
        edge(name);
        if (name === 'pre') preDepth--;
        else if (name === 'td' || name === 'th') writer.endCell();
        else if (name === 'tr') writer.endRow();
      },
      ontext(text) {
        if (inTitle) head.title += text;
        if (unseenDepth > 0) return;
        const isEntity = text.length === 1 && html[parser.startIndex] === '&';
        if (keepLines && !isEntity) {
          writer.write(preDepth > 0 ? text : text.replace(/[^\S\n]+/g, ' '), currentLine());
        } else if (preDepth > 0 && !keepLines) {
          // Highlighted code comes in many pieces, and a line may end at the edge of any of them.
          text.split('\n').forEach((part, index) => {
            if (index > 0) writer.endLine();
            writer.write(part);
          });
        } else {
          writer.write(text.replace(/\s+/g, ' '), currentLine());
        }
      },
    },
    { recognizeSelfClosing: true },
  );
  // In XHTML, <title/> and <script/> are empty. To an HTML parser they would swallow the rest of the page.
  html = html.replace(/<(?:title|script|style|textarea|iframe)\b[^<>\n]{0,500}\/>/gi, '');
  parser.end(html);
  writer.tableEdge();
  return head;
}
