import { decodeSource } from '../decode.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { LineWriter } from '../line-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { orgInline } from '../org/inline.ts';
import { addField, addPlanning, propertyText } from '../outliner.ts';
import { ParagraphBuffer, rowCells } from '../paragraph-buffer.ts';
import { Properties } from '../properties.ts';
import { boxState, keywordState, orgTaskKeywords, TASK_KEYWORDS } from '../tasks.ts';

const HEADLINE = /^(\*+)(?:[ \t]+|$)/;
const HEADLINE_TAGS = /[ \t]:([\p{L}\p{N}_@#%:-]{1,300}):$/u;
const KEYWORD = /^#\+([\w-]+)(?:\[[^\]]*\])?:(.*)/;
const BLOCK_EDGE = /^#\+(begin|end)_(\w+)/i;
const DRAWER_LINE = /^:([\w.+-]+):(?:[ \t](.*))?$/;
const BULLET = /^(?:[-+*]|\d{1,9}[.)])(?:[ \t]+|$)(\[[ xX-]\] )?/;
const CODE_BLOCKS = new Set(['src', 'example']);
const UNSEEN_BLOCKS = new Set(['comment', 'export', 'html', 'latex', 'query']);
const SHOWN_KEYWORDS = new Set(['subtitle', 'caption']);
/** Keywords that steer Emacs or an export, or belong to the next table or block. They say nothing of the note. */
const SETTING =
  /^(?:options|startup|(?:seq_|typ_)?todo|priorities|(?:\w+_)?tags|roam_alias|property|columns|constants|archive|link(?:_\w+)?|macro|include|setupfile|bind|toc|index|name|label|results?|headers?|call|plot|begin|end|comment|style|text|tbl\w*|(?:attr|html|latex|beamer|odt|texinfo|ascii|infojs|export|reveal|cite|print|hugo)(?:_\w+)?)$/;

class OrgReader {
  readonly writer = new LineWriter();
  topHeadlines = 0;
  readonly #paragraph = new ParagraphBuffer(this.writer, orgInline);
  readonly #properties: Properties;
  /** The name of the code or unseen block that is open. */
  #block = '';
  #drawer = '';
  #taskKeywords = TASK_KEYWORDS;

  constructor(properties: Properties) {
    this.#properties = properties;
  }

  read(source: string): void {
    this.#taskKeywords = orgTaskKeywords(source);
    source.split('\n').forEach((text, line) => this.#readLine(line, text));
    this.#paragraph.flush();
  }

  #readLine(line: number, asWritten: string): void {
    const text = asWritten.trim();
    if (text === '') return;
    const headline = asWritten[0] === '*' ? HEADLINE.exec(asWritten) : null;
    // A headline ends a block or drawer that was left open, as it does in Emacs.
    if (headline && !(this.#block && headline[0] === asWritten)) {
      this.#block = this.#drawer = '';
      this.#readHeadline(line, headline[1].length, text.slice(headline[0].length));
    } else if (this.#block) {
      if (text[0] === '#' && text.toLowerCase().startsWith(`#+end_${this.#block}`)) this.#block = '';
      else if (CODE_BLOCKS.has(this.#block)) {
        this.writer.write(line, text[0] === ',' ? asWritten.replace(/,(?=\*|#\+)/, '') : asWritten);
      }
    } else if (text[0] === '#' && /^#(?:[+ ]|$)/.test(text)) this.#readKeyword(line, text);
    else if (text[0] === ':') this.#readColonLine(line, text);
    else if (text[0] === '|') this.#paragraph.add(line, text[1] === '-' ? '' : rowCells(text));
    else if (!/^(?:CLOCK: \[|-{5,}$)/.test(text)) this.#readProse(line, text);
  }

  #readProse(line: number, text: string): void {
    const [bullet = '', box] = BULLET.exec(text) ?? [];
    const words = text.slice(bullet.length);
    // In Org, [-] is partly done.
    if (box) this.writer.task(line, boxState(box.replace('-', ' ') + words));
    addPlanning(words, this.#properties);
    this.#paragraph.add(line, words);
  }

  #readHeadline(line: number, level: number, text: string): void {
    const tags = text.endsWith(':') ? HEADLINE_TAGS.exec(text) : null;
    for (const tag of tags?.[1].split(':') ?? []) this.#properties.addTag(tag);
    const words = text.slice(0, tags?.index).replace(/\[#[A-Z]\] ?|\[\d{0,4}(?:%|\/\d{0,4})\]/g, '');
    if (level === 1) this.topHeadlines++;
    this.#paragraph.flush();
    this.writer.heading(
      line,
      level,
      orgInline(words, { links: this.writer.links, lineAt: () => line + 1 }).trim(),
    );
    this.writer.task(line, keywordState(words, this.#taskKeywords));
  }

  #readKeyword(line: number, text: string): void {
    this.#paragraph.flush();
    const edge = BLOCK_EDGE.exec(text);
    if (edge) {
      const name = edge[2].toLowerCase();
      if (/begin/i.test(edge[1]) && (CODE_BLOCKS.has(name) || UNSEEN_BLOCKS.has(name))) this.#block = name;
      return;
    }
    const keyword = KEYWORD.exec(text);
    if (!keyword) return;
    const [key, value] = [keyword[1].toLowerCase(), keyword[2].trim()];
    if (this.topHeadlines === 0 && !SETTING.test(key) && key !== 'caption') {
      const sink = SHOWN_KEYWORDS.has(key) ? undefined : { links: this.writer.links, lineAt: () => 0 };
      this.#properties.add(key, orgInline(value, sink));
    }
    if (SHOWN_KEYWORDS.has(key)) this.#paragraph.add(line, value);
    else if (key === 'title') this.#properties.set(key, orgInline(value));
    // With keys and braces, #+TAGS offers tags to choose from. It does not apply them.
    else if (key !== 'tags' || !/[({]/.test(value)) this.#setProperty(key, value);
  }

  #setProperty(key: string, value: string): void {
    if (/^(?:file|roam_)?tags$/i.test(key)) {
      this.#properties.set('tags', value.startsWith(':') ? value.split(':') : value);
    } else if (/^roam_alias(?:es)?$/i.test(key)) {
      this.#properties.set('aliases', value.match(/"[^"]*"|\S+/g) ?? []);
    } else this.#properties.set(key, value);
  }

  #readColonLine(line: number, text: string): void {
    if (text === ':' || text[1] === ' ') {
      this.#paragraph.flush();
      this.writer.write(line, text.slice(2));
      return;
    }
    const entry = DRAWER_LINE.exec(text);
    if (!entry) return this.#paragraph.add(line, text);
    const [, key, value = ''] = entry;
    if (key.toUpperCase() === 'END') this.#drawer = '';
    else if (this.#drawer !== 'PROPERTIES') {
      if (value === '') this.#drawer = key.toUpperCase();
      else this.#paragraph.add(line, text);
    } else if (/^roam_alias/i.test(key)) this.#setProperty(key, value);
    else {
      const ofPage = this.topHeadlines === 0;
      // An id: link leads to the note that has this id.
      if (key.toUpperCase() === 'ID') this.#properties.add('id', value);
      else if (!/^(?:header-args|export_|beamer_|archive_|visibility$)/i.test(key))
        addField(
          key.replace(/\+$/, ''),
          value.includes('][') ? orgInline(value) : value.trim(),
          this.#properties,
        );
      this.#paragraph.add(line, propertyText(key, value.trim(), ofPage, this.#properties));
    }
  }
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source, warnings } = await decodeSource(bytes);
  const properties = new Properties();
  const reader = new OrgReader(properties);
  reader.read(splitFrontMatter(source, properties).body);
  const body = reader.writer.finish();
  // In an outline with several top headlines, the first is only the first entry.
  const title = reader.topHeadlines === 1 ? body.title : null;
  return properties.describe({ ...body, title, warnings });
}
