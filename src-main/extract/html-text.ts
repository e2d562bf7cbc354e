import { Parser } from 'htmlparser2';
import type { FlowWriter } from './flow-writer.ts';
import { lineFinder } from './line-writer.ts';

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

/** Whether the element is a ticked or an empty box, as browsers, Evernote and Notion write one. */
function isTicked(name: string, attributes: Record<string, string | undefined>): boolean | undefined {
  if (name === 'input')
    return attributes.type === 'checkbox' && !attributes.name && !attributes.id
      ? 'checked' in attributes
      : undefined;
  if (name === 'en-todo') return attributes.checked === 'true';
  const state =
    name === 'li'
      ? /--en-checked: ?(\w+)/.exec(attributes.style ?? '')
      : name === 'div'
        ? /\bcheckbox-(on|off)\b/.exec(attributes.class ?? '')
        : null;
  return state ? state[1] === 'true' || state[1] === 'on' : undefined;
}

/**
 * Writes what a reader of the page sees. With `keepLines`, each word stays on its line of the source.
 * Only with `linksToFiles` does a relative address lead to another file: in a book or a mail, it leads inside.
 */
export function writeHtml(
  html: string,
  writer: FlowWriter,
  { keepLines = false, linksToFiles = false } = {},
): HtmlHead {
  // In XHTML, <title/> and <script/> are empty. To an HTML parser they would swallow the rest of the page.
  html = html.replace(/<(?:title|script|style|textarea|iframe)\b[^<>\n]{0,500}\/>/gi, '');
  const head: HtmlHead = { title: '', meta: [] };
  let unseenDepth = 0;
  let inTitle = false;
  let preDepth = 0;
  const lineAt = lineFinder(html);

  function currentLine(): number | undefined {
    return keepLines ? lineAt(parser.startIndex) : undefined;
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
        const url = name === 'a' ? attributes.href : name === 'img' ? attributes.src : undefined;
        if (url && (linksToFiles || /^(?:https?|mailto|tel):/i.test(url)))
          writer.markLink(url, name === 'img');
        const done = isTicked(name, attributes);
        if (done !== undefined) writer.markTask(done);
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
    { recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(html);
  writer.tableEdge();
  return head;
}
