// FTS5 names each page after its first term, cut one letter after it parts from the term before. Deleting in
// place leaves those keys as they are, and only a merge makes new ones.
import type { Connection } from './database.ts';
import type { PlacedTerms } from './keyword-writes.ts';

/** A shorter start gives no word away. */
const TELLING_BYTES = 4;

/** Whether a key would go on spelling one of these rows' terms, or a start of it that no other row has. */
export function wouldStayInPageKeys(db: Connection, pieces: readonly PlacedTerms[]): boolean {
  // One character for each byte, since a key may end inside a letter. Its first byte is FTS5's own.
  const keys = db
    .values<Buffer>('SELECT term FROM block_terms_idx WHERE length(term) > ?', TELLING_BYTES)
    .map((key) => key.toString('latin1', 1));
  const [wholeKeys, starts] = [new Set(keys), new Set(keys.map((key) => key.slice(0, -1)))];
  const columns = pieces.flatMap(({ rows }) => rows.flat());
  const terms = new Set(Buffer.concat(columns).toString('latin1').split(' '));
  const going = JSON.stringify(pieces.flatMap(({ firstBlock, rows }) => rows.map((_, i) => firstBlock + i)));
  const stays = (text: string, suffix = ''): boolean =>
    db.value(
      'SELECT 1 FROM block_terms WHERE block_terms MATCH ? AND +rowid NOT IN (SELECT value FROM json_each(?))',
      Buffer.from(`"${text.replaceAll('"', '""')}"${suffix}`, 'latin1'),
      going,
    ) === 1;
  return terms.values().some((term) => {
    let told = term;
    if (!wholeKeys.has(term)) while (told && !starts.has(told)) told = told.slice(0, -1);
    return told.length >= TELLING_BYTES && !stays(term) && !stays(told, '*');
  });
}
