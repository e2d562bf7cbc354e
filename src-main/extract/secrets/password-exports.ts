const PASSWORD =
  'password|passwd|pwd|passphrase|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|heslo|пароль|密码|パスワード';
const ACCOUNT =
  'user ?(?:name|id)?|login(?: ?(?:name|id))?|e-?mail|url|uri|(?:web ?)?site|host ?name|account|title|name|service|benutzer(?:name)?|identifiant|utilisateur|usu[aá]rio|gebruikersnaam|логин|用户名|ユーザー名';

/** Matched against a column's name with spaces for its underscores, as `login password`. */
const SECRET_COLUMN = new RegExp(
  `^(?:(?:login|user|web|account) ?)?(?:${PASSWORD})(?: ?value)?$|^(?:otp ?(?:auth|secret)|totp|cvv|cvc|cc number)$`,
  'i',
);
const ACCOUNT_COLUMN = new RegExp(
  `^(?:(?:login|origin|account|cardholder) ?)?(?:${ACCOUNT})(?: ?value)?$`,
  'i',
);
const SECRET_WORD = new RegExp(`${PASSWORD}|otp|cv[vc]|cc_number`, 'gi');

const PASSWORD_LINE = new RegExp(String.raw`^ *(?:${PASSWORD}) *: *\S`, 'gim');
const ACCOUNT_LINE = new RegExp(String.raw`^ *(?:${ACCOUNT}) *: *\S`, 'gim');

/** Each is the keys or elements that one family of exports has, all together. */
const STRUCTURED_EXPORTS = [
  [
    /"(?:login_?)?password"\s*:\s*"/i,
    /"(?:user_?name|login|email)"\s*:/i,
    /"(?:ur[il]s?|hostname|origin|domain|website|login_url)"\s*:\s*(?:\[|""|"[^"\s./]*[./]\S)/i,
  ],
  // Bitwarden, whose first items may all be notes or cards.
  [/"encrypted"\s*:\s*false/, /"(?:folders|collections|items)"\s*:\s*\[/],
  // Proton Pass.
  [/"vaults"\s*:\s*[{[]/, /"(?:password|itemId|aliasEmail)"\s*:/],
  // 1Password and Enpass name a field by a value.
  [/"(?:designation|type)"\s*:\s*"password"/, /"value"\s*:\s*"[^"]/, /"(?:uuid|sensitive)"\s*:/],
  // Authenticator apps.
  [/"secret"\s*:\s*"[A-Z2-7]{16}/i, /"(?:issuer|otp|digits)"\s*:/],
  [/<(?:KeePassFile|pwlist|passwordsafe)\b|<!DOCTYPE KEEPASSX/],
  [/<pass(?:word)?\b[^<>]{0,100}>[^<\s]/i, /<(?:user(?:name)?|login)\b/i, /<(?:url|host|site|title)\b/i],
  [/<field\b[^<>]{0,200}type="password"/, /<card\b/],
];

const SPREADSHEETS = new Set(['csv', 'tsv', 'xlsx', 'xlsm', 'xls', 'ods']);
const PROSE = /^(?:md|markdown|org|rst|html?|eml|msg|pdf|docx?|odt|rtf|epub|ipynb)$/;

function isHeader(line: string): boolean {
  const columns = line.split(/[\t,;]/).map((name) =>
    name
      .replace(/["!*:]/g, '')
      .replaceAll('_', ' ')
      .trim(),
  );
  return (
    columns.every((name) => name.length <= 40) &&
    columns.some((name) => SECRET_COLUMN.test(name)) &&
    columns.some((name) => ACCOUNT_COLUMN.test(name))
  );
}

/** A header opens a table: it is among the first lines, or follows a sheet's name or a title. */
function hasPasswordColumn(text: string, isSpreadsheet: boolean): boolean {
  const tableStart = isSpreadsheet ? /(?:^|\n\n)\s*(?=((?:.{0,1000}\n){1,4}).)/g : /^\s*(.{0,1000}\n)./g;
  return text
    .matchAll(tableStart)
    .some(([, lines]) => lines.search(SECRET_WORD) >= 0 && lines.split('\n').some(isHeader));
}

/** As Kaspersky and Enpass write them: little but `Login:` and `Password:` lines. */
function listsPasswords(head: string): boolean {
  const count = (line: RegExp): number => head.match(line)?.length ?? 0;
  const passwords = count(PASSWORD_LINE);
  return passwords >= 3 && count(ACCOUNT_LINE) >= passwords && passwords * 12 >= count(/^.+/gm);
}

/** Whether a text is what a browser or a password manager exports. `type` is its format's extension. */
export function isPasswordExport(text: string, type: string): boolean {
  if (SPREADSHEETS.has(type)) return hasPasswordColumn(text, true);
  if (PROSE.test(type)) return false;
  const head = text.slice(0, 64 * 1024);
  if (/^\s*[[{<]/.test(head)) return STRUCTURED_EXPORTS.some((keys) => keys.every((key) => key.test(head)));
  return /^\s*otpauth:\/\/\S+secret=/.test(head) || hasPasswordColumn(head, false) || listsPasswords(head);
}
