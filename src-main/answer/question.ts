import { analyse, type Word } from '../text/analyser.ts';
import { isEnglishWord } from '../text/dictionary.ts';
import { evidentLanguages, isStopWord, speakersOf } from '../text/language.ts';
import { askedFor, type ValueKind } from './values.ts';
import { isEnglish, type Sought } from './vocabulary.ts';

/** A word that says what the question is about. */
export interface Keyword extends Sought {
  typed: string;
  /** The keyword straight after it, which it narrows, as "car" does "insurance". */
  narrows: Keyword | null;
  /** As in "Pavel's". */
  owns: boolean;
  /** It follows "the", "my" or an owner, so it names a thing, or narrows the word that does. */
  isThing: boolean;
}

export interface Question {
  text: string;
  isEnglish: boolean;
  keywords: Keyword[];
  /** All its words, folded. */
  words: Set<string>;
  wants: ValueKind | null;
  /** It asks how to do something. */
  wantsSteps: boolean;
}

/** Words that shape a question or say little, and that an answer need not repeat. */
const FRAMING = new Set(
  `much many long often old far kind kinds type types sort name names named called call time day date year
  get gets got go goes going went make made take takes took use uses used using need needs say said says tell
  happen happened happens come came comes give gave given mean means example one other another also else
  not no us all each most more up out over after before during between off again please know
  through about originally actually usually currently exactly really ever still total term terms word
  according exist exists become became people himself herself itself both among specific extremely likely
  discussed mentioned considered famous several approximately generally upon against within don doesn didn isn
  result role goal purpose reason way thing`.split(/\s+/),
);

/** "How much", "how long" and the like in other languages, folded. */
const OTHER_FRAMING = new Set(
  `viel viele hoch lang lange oft alt gross teuer heisst lautet combien cuanto cuanta cuantos cuantas quanto quanta
  quanti quante quantos hoeveel veel hoog mycket manga meget mange mye ile kolik сколько скільки`.split(
    /\s+/,
  ),
);

/** The same in scripts without spaces, whose words are single letters to the analyser. Japanese writes its grammar in hiragana. */
const UNSPACED_FRAMING =
  /[为為]?(?:什么|什麼)(?:时候|時候)?|多少|哪[里裡个個些]?|何[时時]|如何|怎[么麼]|[谁誰何是的了吗嗎呢]|\p{sc=Hiragana}|อะไร|เมื่อไห?ร่?|ที่ไหน|เท่าไห?ร่?|ใคร/gu;

const DETERMINERS = new Set(['the', 'my', 'our']);

export function readQuestion(text: string): Question {
  const found: { word: Word; start: number; end: number }[] = [];
  const telling = text.replace(UNSPACED_FRAMING, (framing) => ' '.repeat(framing.length));
  analyse(telling, (word, start, end) => found.push({ word, start, end }));
  const english = isEnglish(text);
  const languages = evidentLanguages(found.map(({ word }) => word));
  const saysLittle = ({ folded, spelling }: Word): boolean =>
    isStopWord(folded) ||
    (english
      ? FRAMING.has(folded)
      : OTHER_FRAMING.has(folded) || speakersOf(spelling).some((language) => languages.includes(language)));
  // In a title or in capitals, a capital tells nothing.
  const hasCase = /(?:^|\s)\p{Ll}/u.test(text);
  const keywords: Keyword[] = [];
  let last: { keyword: Keyword; end: number } | undefined;
  for (const [i, { word, start, end }] of found.entries()) {
    const { folded, term } = word;
    const typed = text.slice(start, end);
    const isCapital = hasCase && i > 0 && /^\p{Lu}/u.test(typed) && typed !== 'I';
    // "Will" may be a name, but the end of "Doctor Who" says nothing, and nor do the letters of "U.S.".
    const isInName = last?.keyword.isName && start - last.end === 1;
    if (saysLittle(word) && (!isCapital || isInName)) continue;
    if (isCapital && typed.length === 1 && text[end] === '.') continue;
    const isUnknown = !isEnglishWord(folded) && !isEnglishWord(term);
    const owns = /^['’]s\b/i.test(text.slice(end));
    const isName =
      isCapital || /\d/.test(folded) || (english && isUnknown && (owns || !/\p{Lu}/u.test(text)));
    const isThing =
      DETERMINERS.has(found[i - 1]?.word.folded) ||
      (/['’]s $/.test(text.slice(0, start)) && last?.keyword.owns === true);
    const keyword: Keyword = { typed, folded, term, isName, isUnknown, owns, isThing, narrows: null };
    if (last && /^(['’]s)?[ -]$/i.test(text.slice(last.end, start))) last.keyword.narrows = keyword;
    keywords.push(keyword);
    last = { keyword, end };
  }
  for (const word of english ? keywords : [])
    word.isExact = word.isName && /^\p{Lu}\p{Ll}/u.test(word.typed) && (word.owns || isShort({ keywords }));
  const words = new Set(found.map(({ word }) => word.folded));
  const wantsSteps = /^how (?:do (?:i|you|we)|can|to|should)\b|\b(?:command|steps)\b/i.test(text);
  return { text, isEnglish: english, keywords, words, wants: english ? askedFor(text) : null, wantsSteps };
}

/** A short question has no word to spare. A long one often describes its subject in words of its own. */
export function isShort({ keywords }: Pick<Question, 'keywords'>): boolean {
  return keywords.length <= 4;
}

/** These keywords as a share of the question's. */
export function shareOf(words: readonly Keyword[], { keywords }: Question): number {
  return words.length / Math.max(1, keywords.length);
}
