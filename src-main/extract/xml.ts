import { decodeBuffer } from 'encoding-sniffer';
import { Parser } from 'htmlparser2';
import { asBuffer, withUnixLineEnds } from './decode.ts';

export type Attributes = Record<string, string | undefined>;

/** Element names come without their prefix, since each program chooses its own. */
export interface XmlVisitor {
  /** Elements that are passed over with all they hold. */
  skip?: ReadonlySet<string>;
  open?(name: string, attributes: Attributes): void;
  /** `parent` is the element that holds the text. One run of text may come in several calls. */
  text?(text: string, parent: string): void;
  close?(name: string): void;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The value of a prefixed attribute, whatever the prefix. */
export function prefixed(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (key.endsWith(`:${name}`)) return attributes[key];
  return undefined;
}

export function decodeXml(bytes: Uint8Array): string {
  return withUnixLineEnds(decodeBuffer(asBuffer(bytes), { defaultEncoding: 'utf-8' }));
}

/** Builds no tree, and expands no entity that the document declares. */
export function walkXml(xml: string, visitor: XmlVisitor): void {
  const parents: string[] = [];
  let skippedDepth = 0;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        if (skippedDepth > 0 || visitor.skip?.has(name)) skippedDepth++;
        else {
          parents.push(name);
          visitor.open?.(name, attributes);
        }
      },
      ontext(text) {
        if (skippedDepth === 0) visitor.text?.(text, parents.at(-1) ?? '');
      },
      onclosetag() {
        if (skippedDepth > 0) skippedDepth--;
        else {
          const name = parents.pop() ?? '';
          visitor.close?.(name);
        }
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
}

/** The attributes of each element of that name, in order. */
export function elementsNamed(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(xml, {
    open(name, attributes) {
      if (name === wanted) found.push(attributes);
    },
  });
  return found;
}

/** The text of the first element of that name. */
export function textOfElement(xml: string, wanted: string): string {
  let found = '';
  let isClosed = false;
  walkXml(xml, {
    text(text, parent) {
      if (parent === wanted && !isClosed) found += text;
    },
    close(name) {
      isClosed ||= name === wanted;
    },
  });
  return found;
}
