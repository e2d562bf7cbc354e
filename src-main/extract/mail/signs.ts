const USUAL_HEADER =
  /^(?:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version|content-type|x-[\w-]+):/gim;
/** As in `From ann@example.org Mon Mar  4 14:30:00 2024`. */
const DATED_SEPARATOR = /^From .{1,200} [A-Z][a-z]{2} +[A-Z][a-z]{2} +\d\d? +\d\d?:\d\d.{0,20} \d{4}/;
const ANY_SEPARATOR = /^From (?:\S*|.{1,200}\d\d:\d\d.{0,40}) *\r?\n/;

/** Whether a text opens with the headers of a message. */
function startsMessage(head: string): boolean {
  const [headers] = head.split(/\r?\n\r?\n/, 1);
  return /^[!-9;-~]+:/.test(headers) && headers.search(USUAL_HEADER) >= 0;
}

/** For a file whose name does not say so, where a note that starts with "To:" must not pass. */
export function isMessageFile(head: string): boolean {
  const [headers] = head.split(/\r?\n\r?\n/, 1);
  return (
    startsMessage(headers) &&
    /^from:/im.test(headers) &&
    /^(?:date|subject|message-id|received):/im.test(headers)
  );
}

/** Not every program escapes a line of a body that starts with "From ", so the line alone is no proof. */
export function startsMailbox(head: string): boolean {
  const text = head.trimStart();
  const separator = ANY_SEPARATOR.exec(text);
  return separator !== null && (DATED_SEPARATOR.test(text) || startsMessage(text.slice(separator[0].length)));
}
