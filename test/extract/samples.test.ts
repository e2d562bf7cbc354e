import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { extract, headingsOf } from './support.ts';

// roof.md, and what pandoc makes of it: files from a writer other than these tests.
const sample = (extension) => readFileSync(new URL(`../fixtures/formats/roof.${extension}`, import.meta.url));

test.each(['md', 'org', 'rst', 'html', 'ipynb', 'docx', 'odt', 'rtf', 'epub', 'pptx'])(
  'the same note as .%s',
  async (extension) => {
    const note = await extract(`roof.${extension}`, sample(extension));
    const text = note.text.replace(/\s+/g, ' ');
    expect(text).toContain('The slates on the north side are loose');
    expect(text).toContain('says the roofer from Köln.');
    expect(text).toContain('Hale and Sons 9000 Brightwork 7500');
    expect(text).toContain('Call load_user_config at start');
    expect(text).toContain('Seen from the ladder in March.');
    expect(text).not.toMatch(/hidden-target|[*`<|{]/);
    expect(headingsOf(note).map(([, heading]) => heading)).toContain('Next steps');
    expect(note.warnings).toEqual([]);
  },
);

const SAVED_AS = {
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-8 with a byte order mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'no last line end': (text) => Buffer.from(text.trimEnd()),
  'upper-case keys': (text) => Buffer.from(text.replace(/^(?:#\+)?title:/m, (key) => key.toUpperCase())),
};
const CLEAN = {
  ...Object.fromEntries(
    ['md', 'org', 'rst', 'html', 'ipynb'].map((type) => [type, sample(type).toString().replaceAll('\r', '')]),
  ),
  txt: '---\ntitle: Roof\n---\nFrom Köln.\n\nLoose slates.\n',
  csv: 'firm,town\n"Hale\nand Sons",Köln\n',
  canvas: '{\n"nodes": [{ "text": "Köln" }]\n}\n',
};

describe.each(Object.entries(CLEAN))('a .%s file gives the same note', (extension, text) => {
  test.each(Object.keys(SAVED_AS))('saved with %s', async (way) => {
    const clean = await extract(`a.${extension}`, text);
    expect(clean.text).toContain('Köln');
    expect(await extract(`A.${extension.toUpperCase()}`, SAVED_AS[way](text))).toEqual(clean);
  });
});
