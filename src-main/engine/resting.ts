const REST_AFTER_MS = 20_000;

/** Tells when what makes searches quick is no longer worth its memory: nobody is there, and nobody has called. */
export class Resting {
  isAttended = true;
  isResting = false;
  private readonly onRest: () => void;
  private calls = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(onRest: () => void) {
    this.onRest = onRest;
  }

  setAttended(isAttended: boolean): void {
    this.isAttended = isAttended;
    this.startOver();
  }

  async during<T>(call: () => Promise<T>): Promise<T> {
    this.calls++;
    this.startOver();
    try {
      return await call();
    } finally {
      this.calls--;
      this.startOver();
    }
  }

  private startOver(): void {
    clearTimeout(this.timer);
    this.isResting = false;
    if (this.isAttended || this.calls > 0) return;
    this.timer = setTimeout(() => {
      this.isResting = true;
      this.onRest();
    }, REST_AFTER_MS).unref();
  }
}
