/** Properties that Logseq and Org keep for themselves. */
export const BOOKKEEPING =
  /^(?:id|custom_id|collapsed|heading|icon|public|filters|background[-_]color|(?:created|updated)[-_]at|template-including-parent|exclude-from-graph-view|todo|doing|done|now|later|(?:query|card|hl|ls|logseq)[-_.].*)$/i;

export const BLOCK_ID = /^[\da-f]{8}-[\da-f-]{27}$/;
