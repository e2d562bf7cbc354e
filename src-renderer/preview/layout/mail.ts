import type { Element, ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import PostalMime, { type Address, type Email } from 'postal-mime';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { pageTree } from './html.ts';
import { endOfRun, type Line, linesOf } from './lines.ts';
import { plainBlocks } from './plain.ts';
import { as, propertyList, root } from './build.ts';
import { childrenOf, elementsOf } from './walk.ts';

/** Outlook marks no line of the message that it answers, only where that message starts. */
const ORIGINAL = { text: /^-{3,} ?Original Message ?-{3,}/i, id: /divRplyFwdMsg$/ };
const HEADER = /^(From|To|Cc|Bcc|Attachments): (.*)/;

const isQuoted = ({ text }: Line) => text.startsWith('>');

/** The summary's words come from its label, so that they are never a match. */
function folded(quote: ElementContent[]): Element {
  return as('quoted', h('details', h('summary', { ariaLabel: 'Quoted text' }), h('blockquote', quote)));
}

function textBody(lines: Line[], quote = folded): ElementContent[] {
  const blocks: ElementContent[][] = [];
  const original = endOfRun(lines, 0, ({ text }) => !ORIGINAL.text.test(text));
  const own = lines.slice(0, original);
  for (let first = 0, end; first < own.length; first = end) {
    end = endOfRun(own, first, (line) => isQuoted(line) === isQuoted(own[first]));
    const run = own.slice(first, end);
    const unquoted = run.map((line) => ({ ...line, text: line.text.replace(/^> ?/, '') }));
    blocks.push(
      isQuoted(run[0]) ? [quote(textBody(unquoted, (inner) => h('blockquote', inner)))] : plainBlocks(run),
    );
  }
  if (original < lines.length) blocks.push([quote(plainBlocks(lines.slice(original)))]);
  return blocks.flat();
}

function foldQuotes(parent: Root | Element): void {
  const children = parent.children as ElementContent[];
  const original = children.findIndex(
    (child) => child.type === 'element' && ORIGINAL.id.test(String(child.properties.id)),
  );
  const answered = original < 0 ? [] : [folded(children.splice(original))];
  for (const child of childrenOf(parent)) {
    if (child.tagName === 'blockquote') Object.assign(child, folded(child.children));
    else foldQuotes(child);
  }
  children.push(...answered);
}

function htmlBody({ html, attachments }: Email): ElementContent[] {
  const tree = pageTree(html!);
  for (const { properties } of elementsOf(tree)) {
    const picture = attachments.find(
      ({ contentId }) => `cid:${contentId?.replace(/^<|>$/g, '')}` === properties.src,
    );
    if (picture) properties.src = `data:${picture.mimeType};base64,${picture.content}`;
  }
  foldQuotes(tree);
  return tree.children as ElementContent[];
}

function people(addresses: Address[] = []): string {
  return addresses
    .flatMap((address) => address.group ?? address)
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join(', ');
}

function whenSent(date: string): string {
  const sent = new Date(date);
  return sent.getTime() ? sent.toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'short' }) : '';
}

function header(fields: [string, string][]): Element {
  return propertyList(fields.filter(([, value]) => value).map(([name, value]) => [name, [value]]));
}

export async function mailTree(bytes: Uint8Array): Promise<Root> {
  const email = await PostalMime.parse(bytes, { attachmentEncoding: 'base64' });
  const fields = header([
    ['From', people(email.from && [email.from])],
    ['To', people(email.to)],
    ['Cc', people(email.cc)],
    ['Bcc', people(email.bcc)],
    ['Date', whenSent(email.date ?? '')],
  ]);
  const body = email.html ? htmlBody(email) : textBody(linesOf((email.text ?? '').replace(/\r\n/g, '\n'), 1));
  return root([fields, ...body]);
}

/** A message as the index has it: its subject, its header's lines and its body. */
export function indexedMailTree({ text, firstLine, title, date }: Preview): Root {
  const lines = linesOf(text, firstLine);
  const start = endOfRun(lines, 0, (line) => line.text === title || line.text === '');
  const end = endOfRun(lines, start, (line) => HEADER.test(line.text));
  const fields = lines.slice(start, end).map((line) => HEADER.exec(line.text)!.slice(1) as [string, string]);
  return root([
    ...(end > start ? [header([...fields, ['Date', whenSent(date)]])] : []),
    ...textBody(lines.slice(end)),
  ]);
}
