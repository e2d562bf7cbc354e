/** The command was cut short from outside, and should exit with this status. */
export class Interrupted extends Error {
  readonly status: number;

  constructor(status: number) {
    super('Stopped.');
    this.status = status;
  }
}

export const interruption = new AbortController();
