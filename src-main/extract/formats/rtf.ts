import { pipeline } from 'node:stream/promises';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { Tokenize } from 'rtf-stream-parser';
import { asBuffer } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { documentTitle } from '../properties.ts';

interface Token {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}
const TOKEN = { groupStart: 0, groupEnd: 1, control: 2, text: 3 };

/** What a group inherits from the one around it. */
interface Group {
  target: 'body' | 'title' | 'fonts' | 'info' | 'nowhere';
  isDeleted: boolean;
  font: number;
  /** How many characters follow each \u for programs that do not know Unicode. */
  fallbackLength: number;
  opensAside: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = words('colortbl stylesheet pict objdata fldinst listtext pntext nonshppict shprslt sp xe tc');
const ASIDES = words(
  'footnote annotation shptxt header headerf headerl headerr footer footerf footerl footerr',
);
/** Marked with \* as safe to skip, but holding text. */
const WORTH_ENTERING = words('footnote annotation shpinst');
// prettier-ignore
const CHARACTERS = new Map(
  Object.entries({
    '\\': '\\', '{': '{', '}': '}', '~': ' ', _: '-', tab: '\t', emdash: '—', endash: '–', bullet: '•',
    lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”', emspace: ' ', enspace: ' ',
  }),
);
// prettier-ignore
const CODE_PAGE_OF_CHARSET: Record<number, number> = {
  77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
  177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
};
// prettier-ignore
const ENCODING_OF_CODE_PAGE: Record<number, string> = {
  874: 'windows-874', 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 10000: 'macintosh', 65001: 'utf-8',
};

function encodingOf(codePage: number): string {
  return (
    ENCODING_OF_CODE_PAGE[codePage] ?? `windows-${codePage >= 1250 && codePage <= 1258 ? codePage : 1252}`
  );
}

class RtfReader {
  readonly writer = new FlowWriter();
  title = '';
  #group: Group = { target: 'body', isDeleted: false, font: 0, fallbackLength: 1, opensAside: false };
  readonly #outerGroups: Group[] = [];
  readonly #fontCodePages = new Map<number, number>();
  #codePage = 1252;
  /** Held until a control word or brace, since one character may be spelled as two \'xx. */
  #bytes: Buffer[] = [];
  #fallbackLeft = 0;
  #followsStar = false;

  take({ type, word = '', param, data }: Token): void {
    if (data && (type === TOKEN.text || word === "'")) {
      const skipped = Math.min(this.#fallbackLeft, data.length);
      this.#fallbackLeft -= skipped;
      if (this.#group.target === 'body' || this.#group.target === 'title')
        this.#bytes.push(data.subarray(skipped));
      return;
    }
    this.flush();
    this.#fallbackLeft = 0;
    if (type === TOKEN.groupStart) {
      this.#outerGroups.push(this.#group);
      this.#group = { ...this.#group, opensAside: false };
    } else if (type === TOKEN.groupEnd) {
      if (this.#group.opensAside) this.writer.endAside();
      this.#group = this.#outerGroups.pop() ?? this.#group;
    } else if (this.#group.target !== 'nowhere') {
      this.#changeState(word, param);
      if (this.#group.target === 'body') this.#layOut(word, param);
    }
    this.#followsStar = word === '*';
  }

  flush(): void {
    if (this.#bytes.length === 0) return;
    const encoding = encodingOf(this.#fontCodePages.get(this.#group.font) ?? this.#codePage);
    this.#write(new TextDecoder(encoding).decode(Buffer.concat(this.#bytes)));
    this.#bytes = [];
  }

  #write(text: string): void {
    if (this.#group.target === 'title') this.title += text;
    else if (this.#group.target === 'body' && !this.#group.isDeleted) this.writer.write(text);
  }

  #changeState(word: string, param = 1): void {
    const group = this.#group;
    if (UNSEEN.has(word) || (this.#followsStar && !WORTH_ENTERING.has(word))) group.target = 'nowhere';
    else if (word === 'fonttbl') group.target = 'fonts';
    else if (word === 'info') group.target = 'info';
    else if (word === 'title') group.target = 'title';
    else if (word === 'ansicpg') this.#codePage = param;
    else if (word === 'f' || word === 'deff') group.font = param;
    else if (word === 'fcharset' && param in CODE_PAGE_OF_CHARSET) {
      this.#fontCodePages.set(group.font, CODE_PAGE_OF_CHARSET[param]);
    } else if (word === 'deleted') group.isDeleted = param !== 0;
    else if (word === 'plain') group.isDeleted = false;
    else if (word === 'uc') group.fallbackLength = param;
    else if (word === 'u') {
      this.#write(String.fromCharCode(param));
      this.#fallbackLeft = group.fallbackLength;
    } else if (CHARACTERS.has(word)) this.#write(CHARACTERS.get(word) ?? '');
  }

  #layOut(word: string, param = 0): void {
    if (ASIDES.has(word) && !this.#group.opensAside) {
      this.#group.opensAside = true;
      this.writer.startAside();
    } else if (['par', 'sect', 'page', '\n', '\r'].includes(word)) this.writer.endParagraph();
    else if (word === 'line') this.writer.endLine();
    else if (word === 'cell' || word === 'nestcell') this.writer.endCell();
    else if (word === 'row') this.writer.endRow();
    else if (word === 'outlinelevel' && param < 9) this.writer.markHeading(param + 1);
  }
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const file = asBuffer(bytes);
  const start = file.subarray(0, 100).indexOf('{\\rtf');
  if (start < 0) throw new Error('No RTF signature');

  const reader = new RtfReader();
  const tokenizer = new Tokenize();
  // In slices, so that the tokens of a large file are never all in memory.
  const slices = function* (): Generator<Buffer> {
    for (let at = start; at < file.length; at += 65_536) yield file.subarray(at, at + 65_536);
  };
  await pipeline(slices, tokenizer, async (tokens: AsyncIterable<Token>) => {
    for await (const token of tokens) reader.take(token);
  });
  reader.flush();

  const body = reader.writer.finish();
  return { ...emptyNote(), ...body, title: body.title ?? documentTitle(reader.title) };
}
