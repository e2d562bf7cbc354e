import { readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import * as v from 'valibot';
import { Flag, Text } from '../contract/validate.ts';
import { DEFAULT_LAYOUT, LayoutSchema } from '../contract/window-preferences.ts';

const Pixels = v.pipe(v.number(), v.safeInteger());
const StateSchema = v.object({
  bounds: v.nullable(v.object({ x: Pixels, y: Pixels, width: Pixels, height: Pixels })),
  maximized: Flag,
  layout: LayoutSchema,
  /** Where a folder of each kind was last chosen. */
  lastChosen: v.optional(v.record(Text, Text), {}),
});
type State = v.InferOutput<typeof StateSchema>;

/** The window's size and arrangement. Losing them costs little, so no failure here is an error. */
export class WindowState {
  readonly #file: string;
  current: State = { bounds: null, maximized: false, layout: DEFAULT_LAYOUT, lastChosen: {} };

  constructor(file: string) {
    this.#file = file;
    try {
      this.current = v.parse(StateSchema, JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      // A first run, or a damaged file: the defaults stand.
    }
  }

  update(change: Partial<State>): void {
    this.current = { ...this.current, ...change };
    try {
      writeFileSync(this.#file, JSON.stringify(this.current), { mode: 0o600, fsync: false });
    } catch {
      // A full disk must not keep the window from closing.
    }
  }
}
