/** Properties that Logseq and Org keep for themselves. */
export const BOOKKEEPING =
  /^(?:id|custom_id|collapsed|heading|icon|public|filters|background[-_]color|(?:created|updated)[-_]at|template-including-parent|exclude-from-graph-view|(?:query|card|hl|ls|logseq)[-_.].*)$/i;
/** When a task took that state, as Logseq once recorded it. */
const CHANGE_OF_STATE = /^(?:todo|doing|done|now|later) \d{13}$/;

export function isBookkeeping(key: string, value: string): boolean {
  return BOOKKEEPING.test(key) || CHANGE_OF_STATE.test(`${key} ${value}`);
}
