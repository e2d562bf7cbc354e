import { walkXml } from '../xml.ts';

export type NumberKind = 'number' | 'percent' | 'date' | 'time';

const DAY = 86_400_000;
/** Days from each of Excel's two calendars' day 0 to 1970. */
const EPOCH_DAYS = { from1900: 25_569, from1904: 24_107 };
const LAST_DAY = 2_958_465;

function builtInKind(id: number): NumberKind {
  if (id === 9 || id === 10) return 'percent';
  if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'time';
  const isEastAsianDate = (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
  return (id >= 14 && id <= 17) || id === 22 || isEastAsianDate ? 'date' : 'number';
}

export function customKind(code: string): NumberKind {
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  if (/[yd]|mmm/i.test(symbols)) return 'date';
  if (/h/i.test(symbols)) return 'time';
  return symbols.includes('%') ? 'percent' : 'number';
}

/** What a number means under each cell style, by the style's index. */
export function numberKinds(stylesXml: string): NumberKind[] {
  const custom = new Map<string, NumberKind>();
  const kinds: NumberKind[] = [];
  walkXml(stylesXml, {
    skip: new Set(['cellStyleXfs', 'dxfs']),
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmt') custom.set(numFmtId, customKind(formatCode));
      else if (name === 'xf') kinds.push(custom.get(numFmtId) ?? builtInKind(+numFmtId));
    },
  });
  return kinds;
}

/** Excel shows 15 digits, and stores the rounding error of the rest. */
function rounded(number: number): string {
  return String(Number(number.toPrecision(15)));
}

/** A stored number as a person would search for it: 2024-03-04, not 45355. */
export function numberText(stored: string, kind: NumberKind, countsFrom1904: boolean): string {
  const number = Number(stored);
  if (stored === '' || !Number.isFinite(number)) return stored;
  if (kind === 'percent') return `${rounded(number * 100)}%`;
  if (kind === 'number' || number < 0 || number > LAST_DAY)
    return /[.e]/i.test(stored) ? rounded(number) : stored;
  const days = number - (countsFrom1904 ? EPOCH_DAYS.from1904 : EPOCH_DAYS.from1900);
  const iso = new Date(Math.round((days * DAY) / 1000) * 1000).toISOString();
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 16)];
  if (kind === 'time') return time;
  return time === '00:00' ? day : `${day} ${time}`;
}

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  walkXml(xml, {
    skip: new Set(['rPh']),
    open(name) {
      if (name === 'si') strings.push('');
    },
    text(text, parent) {
      if (parent === 't') strings[strings.length - 1] += text;
    },
  });
  return strings;
}
