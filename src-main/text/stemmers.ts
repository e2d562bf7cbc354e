import { loadPackage } from '../runtime/packages.ts';
import { fold } from './fold.ts';
import type { Language } from './language.ts';

type Stem = (spelling: string) => string;

const orama = (name: string): Stem => (loadPackage(`@orama/stemmers/${name}`) as { stemmer: Stem }).stemmer;

/** One large file, so only for the languages that the other package lacks. */
function snowball(name: string): Stem {
  const { newStemmer } = loadPackage('snowball-stemmers') as { newStemmer(name: string): { stem: Stem } };
  const stemmer = newStemmer(name);
  return (spelling) => stemmer.stem(spelling);
}

/** For a language that neither package has: takes off the longest ending that leaves three letters. */
function without(endings: string): Stem {
  const pattern = new RegExp(`(?<=...)(?:${endings.split(/\s+/).map(fold).join('|')})$`);
  return (spelling) => fold(spelling).replace(pattern, '');
}

function dutch(): Stem {
  const stem = orama('dutch');
  // Huis and huizen, brief and brieven.
  return (spelling) => stem(spelling).replace(/z$/, 's').replace(/v$/, 'f');
}

function hebrew(): Stem {
  const stem = without('ים ות ה ת י יה יו יים ית נו');
  return (spelling) => stem(spelling).replace(/[ךםןףץ]$/, (final) => 'כמנפצ'['ךםןףץ'.indexOf(final)]);
}

/** Each is loaded when a query first needs it. A second one has common endings that the first misses. */
const STEMMERS: Record<Exclude<Language, 'en'>, () => Stem | Stem[]> = {
  ar: () => [orama('arabic'), without('ات ان ون ين يه يا ه ي ا ها هم ته تها تي')],
  bg: () => orama('bulgarian'),
  ca: () => snowball('catalan'),
  cs: () => snowball('czech'),
  da: () => orama('danish'),
  de: () => [orama('german'), (spelling) => spelling.replace(/(?<=in)nen$/, '')],
  el: () => orama('greek'),
  eo: () => without('o oj on ojn a aj an ajn e i as is os us u'),
  es: () => orama('spanish'),
  et: () =>
    without(`a e i u d t s l st le lt ks ga ta ni na sse ad ed id ud at et it ut as es is us al el il ul ast est
      ist ust ale ele ile ule aga ega iga uga ate ete ide ude ade ede ites etes ides udes`),
  eu: () => [snowball('basque'), without('a ak an ra tik ko ren ari')],
  fa: () => without('ها های هایی ان ات ی تر ترین ام اش'),
  fi: () => orama('finnish'),
  fr: () => orama('french'),
  ga: () => orama('irish'),
  he: hebrew,
  hi: () => orama('indian'),
  hu: () => orama('hungarian'),
  hy: () => [orama('armenian'), without('ը ն ի ում ից ով եր երը ներ ները')],
  id: () => orama('indonesian'),
  it: () => orama('italian'),
  lt: () => orama('lithuanian'),
  ne: () => orama('nepali'),
  nl: dutch,
  no: () => orama('norwegian'),
  pl: () =>
    without(`a e i o u y ia ie iu ii em iem om ów ach ami iach iami iom owi owie ego emu ej ych ich ym im ymi imi
      ać eć ić yć ał ała ało ali ały ił iła iło ili iły ałem ałam iłem iłam am asz amy acie aj ają esz emy isz
      ować ował owała owali uje ujesz ujemy uj`),
  pt: () => [orama('portuguese'), (spelling) => spelling.replace(/[õã]es$/, 'ão').replace(/ns$/, 'm')],
  ro: () => orama('romanian'),
  ru: () => orama('russian'),
  sr: () => orama('serbian'),
  'sr-cyrl': () => orama('serbian'),
  sv: () => orama('swedish'),
  ta: () => orama('tamil'),
  tr: () => orama('turkish'),
  uk: () => orama('ukrainian'),
};

const loaded = new Map<Language, Stem[]>();

/**
 * The folded stems of a word in small letters, with the accents that most stemmers need. The word itself is
 * one of them, since a stemmer may cut it shorter than its forms: "ciudad" for ciudades, "ciud" for ciudad.
 */
export function stemsIn(language: Language, spelling: string): string[] {
  let stemmers = loaded.get(language);
  if (!stemmers) loaded.set(language, (stemmers = language === 'en' ? [] : [STEMMERS[language]()].flat()));
  return [...new Set([spelling, ...stemmers.map((stem) => stem(spelling))])].map(fold);
}
