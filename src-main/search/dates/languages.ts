import type { Chrono } from 'chrono-node';

export interface DateLanguage {
  code: string;
  /** Matches a text in lower case that may name a date without a year. Nothing is loaded for one that cannot. */
  hint: RegExp;
  /** Left out where chrono-node does not have the language. */
  load?: () => Promise<{ casual: Chrono }>;
}

/** Whole words. `\p{L}` would take milliseconds to compile, on every start. */
export const LETTER = String.raw`[a-z\u00c0-\u024f\u0400-\u04ff]`;
const words = (list: string): RegExp => new RegExp(`(?<!${LETTER})(?:${list})(?!${LETTER})`);

/** The languages in which dates are read. Of two readings of the same words, the earlier language's counts. */
export const DATE_LANGUAGES: DateLanguage[] = [
  {
    code: 'en',
    hint: words(
      String.raw`yesterday|today|tomorrow|ago|(?:last|past|this|next) (?:\S+ )?(?:day|night|week|weekend|month|year)s?|` +
        String.raw`(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|` +
        String.raw`(?:sept|nov|dec)ember|october|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.? \d+\w*`,
    ),
    load: () => import('chrono-node/en'),
  },
  {
    code: 'de',
    hint: words(
      '(?:vor)?gestern|heute|tagen|wochen?|monat(?:s|en)?|jahr(?:es|en)?|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch',
    ),
    load: () => import('chrono-node/de'),
  },
  {
    code: 'fr',
    // In German and Dutch, "hier" is "here".
    hint: words(
      String.raw`(?<!\b(?:der|die|das|ist|ich|wo|was|wie|und|nicht|het|een|wat|is)\b.*)hier(?!.*\b(?:der|die|das|ist|ich|und|nicht|het|een|is)\b)|` +
        "aujourd['’]hui|jours|semaines?|mois|ann[ée]e|ans",
    ),
    load: () => import('chrono-node/fr'),
  },
  {
    code: 'es',
    hint: words('(?:ante)?ayer|hoy|hace|semana|mes|a[ñn]o'),
    load: () => import('chrono-node/es'),
  },
  {
    code: 'it',
    hint: words('ieri|oggi|giorni|settiman[ae]|mes[ei]|ann[oi]'),
    load: () => import('chrono-node/it'),
  },
  {
    code: 'pt',
    hint: words('(?:ante)?ontem|hoje|há|semana|m[êe]s|ano'),
    load: () => import('chrono-node/pt'),
  },
  {
    code: 'nl',
    hint: words('(?:eer)?gisteren|vandaag|geleden|(?:vorige|deze|afgelopen) week|maand|jaar'),
    load: () => import('chrono-node/nl'),
  },
  {
    code: 'sv',
    hint: words('i ?(?:förr)?går|i ?dag|i år|veckan?|månad(?:en)?|året|sedan'),
    load: () => import('chrono-node/sv'),
  },
  { code: 'da', hint: words('uge|måned|år|siden') },
  { code: 'nb', hint: words('uke|måned|fjor|siden') },
  {
    code: 'fi',
    hint: words('eilen|tänään|viikolla|kuussa|vuonna|sitten'),
    load: () => import('chrono-node/fi'),
  },
  { code: 'pl', hint: words('wczoraj|dzisiaj|tygodniu|miesiącu|roku|temu') },
  { code: 'tr', hint: words('dün|bugün|geçen|hafta|önce') },
  { code: 'ru', hint: /вчера|сегодня|недел|месяц|год|назад/, load: () => import('chrono-node/ru') },
  { code: 'uk', hint: /[ву]чора|сьогодні|тижн|місяц|року|тому/, load: () => import('chrono-node/uk') },
  {
    code: 'ja',
    hint: /[昨今]日|[先今][週月]|[昨今]年|\d.{1,3}前|\d月\d/,
    load: () => import('chrono-node/ja'),
  },
  {
    code: 'zh',
    hint: /[昨今前]天|[上本]周|上个月|本月|[去今]年|\d.{1,3}前/,
    load: () => import('chrono-node/zh'),
  },
  { code: 'zh-Hant', hint: /[上本]週|上個月/ },
  { code: 'ko', hint: /어제|오늘|지난|이번|작년|올해|\d.{1,2} 전/ },
];

const before = (list: string): RegExp => new RegExp(`(?<!${LETTER})(?:${list}) $`);

/** The words before a date that say how it is meant. */
export const LEADS = {
  within: before('in|from|during|last|on|im(?: jahre?)?|am|vom|von|aus|letzten|en|em|nel|van|från|в|у|за'),
  since: before('since|after|seit|ab|depuis|après|desde|dopo|sinds|после'),
  until: before('before|avant|antes de|prima di|före|до'),
};

/** Tells "3 weeks ago", which is that week, from "the last 3 weeks". */
export const AGO = words('ago|back|earlier|vor|il y a|hace|fa|há|atrás|geleden|sedan|sitten|назад|тому');
