const TITLES = 'Dr|Mr|Mrs|Ms|Prof|Rev|Gen|Col|Lt|Sgt|Capt|St|Mt|Hr|Fr|Sr|Sra|Mme|Dipl|Ing';
const SHORT_FORMS = String.raw`vs?|Fig|e\.g|i\.e|cf|ca?|approx|bzw|ggf|inkl|zzgl|vgl|[zdu]|Nr|Abs|Tel`;
const MONTHS = 'Jan|Jän|Feb|Mar|Mär|Apr|Ma[iy]|Jun|Jul|Aug|Sept?|O[ck]t|Nov|De[cz]';
const START = String.raw`(?<![\p{L}\p{N}'’°.,:-])`;

const ABBREVIATED = new RegExp(String.raw`${START}(?:${TITLES}|${SHORT_FORMS}|(?:\p{L}\.)*\p{Lu})\. +$`, 'u');
/** These are also words that can end a sentence. */
const BEFORE_A_NUMBER = new RegExp(String.raw`${START}(?:No|no|Art|Vol|pp?|[Ss]tr|${MONTHS})\. +$`, 'u');
const DAY = new RegExp(String.raw`${START}\d{1,2}\. +$`, 'u');
const MONTH = new RegExp(
  String.raw`^(?:${MONTHS})(?:uary?|ruary?|ner|ch|z|il|[eiy]|ust|t?ember|ober)?(?!\p{L})`,
  'u',
);
/** As in "im 3. Stock". */
const ORDINAL = new RegExp(
  String.raw`${START}(?:[aiAI]m|[Vv]om|[Zz]u[mr]|[Dd](?:e[rnms]|ie|as)) \d{1,3}\. +$`,
  'u',
);

/** Whether the full stop and space that end `before` belong to an abbreviation or a date, and end no sentence. */
export function isFalseStop(before: string, after: string): boolean {
  const end = before.slice(-24);
  if (ABBREVIATED.test(end) || ORDINAL.test(end)) return true;
  return BEFORE_A_NUMBER.test(end) ? /^\d/.test(after) : DAY.test(end) && MONTH.test(after);
}
