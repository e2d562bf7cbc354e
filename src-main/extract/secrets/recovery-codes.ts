/** A longer text is about something else, whatever it holds. */
const LONGEST_FILE = 5000;

const WORDING =
  /(?:recovery|backup|back-up|emergency|verification|scratch|2fa|mfa)[-_ ]?(?:codes?|keys?|kit)|secret key|wiederherstellungs|codes? de (?:secours|récupération)|códigos de (?:recuperación|seguridad|respaldo)/i;
const LIST_MARK = /(?:^|\s)(?:\d\d?[.)]|[*•☐□-]|\[ ?\])(?=\s)/g;
/** As in `1234 5678`, `a1b2c-3d4e5` and `x7k2m9qp`. */
const CODE = /\b(?:\d{4}(?: \d{4}){1,2}|[a-z\d]{4,8}(?:-[a-z\d]{4,8}){1,7}|[a-z\d]{8,32})\b/gi;
/** One long key, as BitLocker, Apple and 1Password give. */
const LONG_KEY = /(?<![\w-])(?=[A-Z-]{0,40}\d)(?:[A-Z\d]{2,6}-){4,}[A-Z\d]{4,6}(?![\w-])/;
const FEWEST_CODES = 4;

/** The codes that stand on lines of their own, as they do in a list that a site gives out. */
function listedCodes(text: string): string[] {
  return text.split('\n').flatMap((line) => {
    const bare = line.replace(LIST_MARK, '\t');
    return /^[\s,]*$/.test(bare.replace(CODE, '')) ? (bare.match(CODE) ?? []) : [];
  });
}

/** Needs both the words, in the name or the text, and the codes: a note on where they are kept has only the first. */
export function isRecoveryCodes(text: string, name: string): boolean {
  if (text.length > LONGEST_FILE || !(WORDING.test(name) || WORDING.test(text))) return false;
  const alike = Map.groupBy(listedCodes(text), (code) => code.length).values();
  return (
    LONG_KEY.test(text) ||
    alike.some((codes) => codes.length >= FEWEST_CODES && codes.some((code) => /\d/.test(code)))
  );
}
