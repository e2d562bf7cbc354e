import { strToU8, zipSync } from 'fflate';
import { extractNote } from '../../src-main/extract/extract.ts';

export function extract(name, content) {
  return extractNote(name, typeof content === 'string' ? Buffer.from(content) : content);
}

export async function linesOf(name, ...lines) {
  return (await extract(name, lines.join('\n'))).text.split('\n');
}

export function headingsOf({ text, headings }) {
  return headings.map(({ line, level }) => [level, text.split('\n')[line - 1]]);
}

export function pagesOf({ text, pageStarts }) {
  const lines = text.split('\n');
  return pageStarts.map((start, page) =>
    lines
      .slice(start - 1, (pageStarts[page + 1] ?? Infinity) - 1)
      .join('\n')
      .trim(),
  );
}

export function day(year, month, date, ...time) {
  return new Date(year, month - 1, date, ...time).getTime();
}

export function zip(parts) {
  const entries = Object.entries(parts).map(([path, part]) => [
    path,
    typeof part === 'string' ? strToU8(part) : part,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

/** Each link is [id, type, target]. */
export function relations(...links) {
  const xml = links.map(
    ([id, type, target]) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`,
  );
  return `<Relationships>${xml.join('')}</Relationships>`;
}

/** Draws lines of text downwards from a point. */
export function drawn(lines, { x = 72, y = 700, size = 10 } = {}) {
  return `BT /F1 ${size} Tf ${size * 1.2} TL ${x} ${y} Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET\n`;
}

const HELVETICA = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';

/** A PDF with one page for each content stream. */
export function pdf(contents, { font = HELVETICA, page = '', trailer = '' } = {}) {
  const kids = contents.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${contents.length} >>`,
    font,
    ...contents.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + index * 2} 0 R ${page} >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}
