import { wordsOf } from '../text/analyser.ts';

const termsOf = (words: string): string[] => wordsOf(words).map(({ term }) => term);

export const PRICE_WORDS = termsOf(
  'cost price pay paid charge fee quote bill invoice spend spent bought total',
);

/** What a note may call the thing that it is about. */
export const STAND_INS = termsOf(
  'policy contract deal plan job work membership subscription lesson ticket fare premium cover',
);

/** Everyday words that a question and a note use for one another, and verbs whose forms share no stem. */
const KINDRED = [
  PRICE_WORDS,
  ...[
    'repair fix mend job',
    'work job employer company',
    'phone telephone mobile tel',
    'live address city',
    'medicine medication drug pill tablet dose mg prescribe',
    'end finish expire expiry until',
    'start begin began',
    'write wrote written author',
    'buy bought purchase',
    'sell sold',
    'send sent',
    'leave left depart',
    'lend lent',
    'meet met',
    'win won',
    'lose lost',
    'find found',
    'keep kept',
    'build built',
    'teach taught',
    'see saw seen',
    'eat ate',
    'fly flew flight',
    'die died death',
    'child children kid',
  ].map(termsOf),
];

export const kindredOf = (term: string): string[] => KINDRED.filter((group) => group.includes(term)).flat();

/** A model that matches subjects takes any member of these for another. The members are parted by slashes. */
export const CONTRASTS = [
  'enable activate/disable deactivate',
  'install/uninstall',
  'lock/unlock',
  'arm/disarm',
  'mount/unmount',
  'encrypt/decrypt',
  'connect/disconnect',
  'import/export',
  'upload/download',
  'add/remove',
  'show/hide',
  'start begin/stop end finish',
  'open/close shut',
  'arrive arrival land/depart departure leave',
  'buy bought/sell sold',
  'lend lent/borrow',
  'born birth/die died death',
  'minimum/maximum',
  'increase/decrease',
  'front/back rear',
  'back return/out outbound',
  'upstairs/downstairs',
  'mother mum mom/father dad/sister/brother/daughter/son/wife/husband/aunt/uncle/grandmother grandma granny/grandfather grandpa grandad',
  'Monday/Tuesday/Wednesday/Thursday/Friday/Saturday/Sunday',
  'spring/summer/autumn/winter',
  'breakfast/lunch/dinner supper',
].map((members) => members.split('/').map(termsOf));
