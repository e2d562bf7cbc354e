/** Of notes: documents that are known by name only are not counted. */
export interface Changes {
  added: number;
  updated: number;
  removed: number;
}

/** What a run has done to the notes. */
export class ChangeTally {
  readonly changes: Changes = { added: 0, updated: 0, removed: 0 };
  /** A scan is written when it is found, and again with what OCR has read. That is one change. */
  private readonly scans = new Map<string, { wasNote: boolean; change: keyof Changes | null }>();

  /** `scan` tells a document that has scanned pages from all others. */
  record(wasNote: boolean, isNote: boolean, scan?: string): void {
    const earlier = scan === undefined ? undefined : this.scans.get(scan);
    if (earlier?.change) this.changes[earlier.change]--;
    const wasAtStart = earlier?.wasNote ?? wasNote;
    const change = wasAtStart ? (isNote ? 'updated' : 'removed') : isNote ? 'added' : null;
    if (change) this.changes[change]++;
    if (scan !== undefined) this.scans.set(scan, { wasNote: wasAtStart, change });
  }
}
