import { generateKeyPairSync } from 'node:crypto';
import { utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { isSecretsReason } from '../../src-main/contract/secrets.ts';
import { message } from './make.ts';
import { partsOf, wholeOf } from './reading.ts';
import { zip } from './support.ts';

const key = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const table = (header) => `${header}\n${header.replace(/[^,;\t]+/g, 'hunter2')}\n`;
const sheet = (bookType, ...rows) =>
  write(utils.book_new(utils.aoa_to_sheet(rows), 'Sheet1'), { type: 'buffer', bookType });
const logins = [['My logins'], ['Website', 'User name', 'Password'], ['bank', 'ann', 'hunter2']];
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');

const SECRETS = {
  'chrome.csv': table('name,url,username,password,note'),
  'firefox.csv': table('"url","username","password","httpRealm","formActionOrigin","guid"'),
  'safari.csv': `\ufeff${table('Title,URL,Username,Password,Notes,OTPAuth').replaceAll('\n', '\r\n')}`,
  'bitwarden.csv': table(
    'folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password',
  ),
  'keepass.csv': table('"Account","Login Name","Password","Web Site","Comments"'),
  'roboform.csv': table('Name,Url,MatchUrl,Login,Pwd,Note,Folder'),
  'german.csv': Buffer.from(`\ufeff${table('Titel;Benutzername;Passwort')}`, 'utf16le'),
  'payments.csv': table('type,account_name,account_holder,cc_number,code'),
  'securenotes.csv': table('title,note'),
  'lastpass.txt': table('url,username,password,totp,extra,name,grouping,fav'),
  'kaspersky.txt': lines(3, (n) => `Website name: site${n}\nLogin: ann\nPassword: hunter2\n---`),
  'logins.xlsx': sheet('xlsx', ...logins),
  'logins.xls': sheet('biff8', ...logins),
  'logins.ods': sheet('ods', ...logins),
  'bitwarden.json': '{"encrypted": false, "folders": [], "items": [{"type": 2, "notes": "hunter2"}]}',
  'dashlane.json': '{"AUTHENTIFIANT": [{"domain": "bank.example", "login": "ann", "password": "hunter2"}]}',
  'proton.json': '{"vaults": {"a": {"items": [{"itemId": "1"}]}}}',
  'aegis.json': '{"db": {"entries": [{"issuer": "Bank", "info": {"secret": "JBSWY3DPEHPK3PXP"}}]}}',
  'account.json': JSON.stringify({ type: 'service_account', private_key: key }),
  'keepass.xml': '<?xml version="1.0"?>\n<KeePassFile><Root/></KeePassFile>',
  'filezilla.xml': '<Server><Host>a</Host><User>ann</User><Pass encoding="base64">aA==</Pass></Server>',
  id_ecdsa: key,
  'server.pem': key,
  'key.txt': key,
  'key.md': `# Server\n\n\`\`\`\n${key}\`\`\``,
  'github-recovery-codes.txt': lines(8, (n) => `a${n}b2c-3d4e5`),
  'codes.txt': `SAVE YOUR BACKUP CODES\n\n${lines(5, (n) => `${n}. 123${n} 5678\t\t${n + 5}. 432${n} 8765`)}`,
  'discord_backup_codes.txt': lines(6, (n) => `* x7k${n}m9qp`),
  'Recovery codes.md': lines(6, (n) => `- \`ab${n}d-ef34-gh56\``),
  'BitLocker Recovery Key.txt': `Key:\n\n\t${lines(8, (n) => `12345${n}`).replaceAll('\n', '-')}`,
};

test.each(Object.keys(SECRETS))(
  '%s is read only when it is let in, on disk or inside a file',
  async (name) => {
    const content = SECRETS[name];
    const refused = [
      await wholeOf(name, content),
      await wholeOf(name, content, { textExtensions: ['json', 'xml', 'pem'] }),
      ...(await partsOf('a.zip', zip({ [name]: content }))),
      ...(await partsOf('a.eml', message({ subject: 'Here', attached: { [name]: content } }))),
    ];
    expect(refused.map(({ note, skipped }) => [note, isSecretsReason(skipped)])).toEqual(
      Array(4).fill([null, true]),
    );
    expect((await wholeOf(name, content, { readSecrets: true })).note.text).not.toBe('');
  },
);

test.each(
  Object.entries({
    'Passwords.md': '# Passwords\n\nChange the password, the username and the URL.\n\npassword: see the safe',
    'Recovery codes.md':
      'The backup codes are in the safe since 2024-03-04.\n\n- printed\n- laminated\n- envelope\n- cupboard\n- upstairs',
    'ssh.md':
      'It starts with\n\n    -----BEGIN OPENSSH PRIVATE KEY-----\n    MIIE...\n    -----END OPENSSH PRIVATE KEY-----',
    'todo.txt': 'Reset the password, name the new cat, water the plants\nThen rest',
    'tickets.csv': 'name,subject,password reset\nAnn,Forgot password,yes',
    'words.csv': `${lines(9, (n) => `word${n},Wort${n}`)}\nname,password\nlast,letzte`,
    'orders.txt': lines(8, (n) => `a${n}b2c-3d4e5`),
  }),
)('%s only speaks of such things, and is read', async (name, content) => {
  expect(await wholeOf(name, content)).toMatchObject({ skipped: null, note: { warnings: [] } });
});

test("an app's translations are no export", async () => {
  const json = '{"username": "User name", "password": "Password", "url": "Address"}';
  expect((await wholeOf('en.json', json)).skipped).toBeNull();
});

test('a key in a longer note is left out, and the lines after it keep their numbers', async () => {
  const source = `How I set up the server in the attic, step by step.\n\n${key}\nThen restart it.`;
  const { note } = await wholeOf('server.txt', source);
  expect(note.text.split('\n')).toEqual(source.split('\n').map((line) => (key.includes(line) ? '' : line)));
  expect(note.warnings).toEqual([expect.stringContaining('dowser config allow')]);
});
