import { globalShortcut } from 'electron';

/** The one system-wide shortcut, which summons the window. */
export class SummonShortcut {
  readonly #onPress: () => void;
  #held = '';

  constructor(onPress: () => void) {
    this.#onPress = onPress;
  }

  holds(accelerator: string): boolean {
    return accelerator === this.#held;
  }

  /** An empty accelerator means none. When the system refuses the new one, the old one stays. */
  change(accelerator: string): boolean {
    if (this.holds(accelerator)) return true;
    try {
      if (accelerator && !globalShortcut.register(accelerator, this.#onPress)) return false;
    } catch {
      return false;
    }
    if (this.#held) globalShortcut.unregister(this.#held);
    this.#held = accelerator;
    return true;
  }
}
