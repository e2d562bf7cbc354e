import type { Range } from '../contract/response.ts';

/** What a question asks for, where its form tells. */
export type ValueKind = 'time' | 'price' | 'amount' | 'phone' | 'code' | 'address' | 'person';

const ASKS_FOR: [ValueKind, RegExp][] = [
  ['address', /^(?:what|which)\b.*\b(?:e-?mail(?: address)?|url|website)(?: (?:of|for)\b.*)?\W*$/i],
  ['phone', /^(?!who|whose)(?:.*\b(?:tele)?phone|.*\bmobile) number\b/i],
  [
    'code',
    /^(?:what|which)(?: is| was|['’]s)\b.*\b(?:number|code|combination|pin|isbn|iban)(?: (?:of|for)\b.*)?\W*$/i,
  ],
  ['time', /^(?:\w+ )?when\b|\b(?:what|which) (?:year|date|day|month|time|century|decade)\b/i],
  ['price', /^how much\b.*\b(?:cost|pay|paid|charge)\b|^what\b.*\b(?:price|cost|charge)\W*$/i],
  ['amount', /\bhow (?:many|much|long|old|tall|far|high|big|heavy|thick|wide|deep)\b/i],
  ['amount', /\bwhat (?:percent(?:age)?|temperature|size)\b/i],
  ['person', /^who(?:m|se)?\b/i],
];

const NUMBER = String.raw`\d(?:[\d.,:/–-]*\d)?[½¼¾]?`;
const NUMBER_WORD = `(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:hundred|thousand|million|billion|dozen)s?|half|twice|once|single)`;
const SPAN = '(?:second|minute|hour|day|night|week|fortnight|month|year|decade|centur(?:y|ie))s?';
const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)';
const TIME_WORD = `(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|yesterday|today|tomorrow|tonight|(?:morning|afternoon|evening|weekend)s?|noon|midnight|spring|summer|autumn|winter|Christmas|Easter|daily|weekly|monthly|yearly|(?:(?:last|next|this|every|each|an?|${NUMBER_WORD}) )?${SPAN}(?: ago)?)`;
const UNIT = `(?:%|°[CF]?|(?:[kcm]?[gml]|lbs?|oz|ft|psi|bar|[KMGT]B|percent|euros?|dollars?|pounds?|miles?|million|billion|${SPAN})\\b)`;

const VALUES: Record<ValueKind, RegExp> = {
  time: new RegExp(String.raw`\b(?:${MONTH}\b|${TIME_WORD}\b|${NUMBER}(?:st|nd|rd|th|s| ?[ap]m)?)`, 'gi'),
  amount: new RegExp(
    String.raw`(?:\p{Sc} ?)?\b(?:${NUMBER}|${NUMBER_WORD}\b|an?(?= ${SPAN}))(?:[ -]?${UNIT})?|\bfree\b`,
    'giu',
  ),
  price: new RegExp(
    String.raw`(?:\p{Sc} ?)?(?<![\d.,:/-]|\b(?:in|on|since|${MONTH}) )\b(?!\d{4}-)(?:${NUMBER}|${NUMBER_WORD})(?![\d:/]|[ -](?:${SPAN}|${MONTH})\b)(?: ?${UNIT})?|\b(?:free|nothing)\b`,
    'giu',
  ),
  phone: /[+(]?\d(?:[ ()./-]{0,2}\d){4,}|\b(?:999|911|11\d)\b/g,
  code: /\+?\b[\p{L}\d-]*\d[\p{L}\d-]*/gu,
  address: /\S+@\S*\w|\b(?:https?:\/\/|www\.)\S*[\w/]/g,
  person: /\p{Lu}[\p{L}'’-]+/gu,
};

export function askedFor(question: string): ValueKind | null {
  return ASKS_FOR.find(([, form]) => form.test(question))?.[0] ?? null;
}

/** Where the text has values of a kind, those side by side as one. `isGiven` tells of a word that is no news. */
export function valuesIn(text: string, kind: ValueKind, isGiven: (value: string) => boolean): Range[] {
  const ranges: Range[] = [];
  for (const { 0: value, index } of text.matchAll(VALUES[kind])) {
    if (isGiven(value)) continue;
    const last = ranges.at(-1);
    if (last && /^(?:\.? | (?:at|of|to) )$/.test(text.slice(last[1], index))) last[1] = index + value.length;
    else ranges.push([index, index + value.length]);
  }
  return ranges;
}
