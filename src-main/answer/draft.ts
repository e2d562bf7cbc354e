import type { Excerpt } from '../contract/answer.ts';
import { type CheckedSentence, citationChecker } from './citations.ts';
import { isEcho, NO_ANSWER } from './prompt.ts';
import { REASONING } from './reasoning.ts';

/** A model that goes on past this many sentences is stuck. */
const MOST_SENTENCES = 60;

/** A written answer as it arrives: the sentences that the notes bear out, shown as soon as they are surely no thought. */
export class Draft {
  private readonly question: string;
  private readonly passages: Excerpt[];
  private readonly onText: ((text: string) => void) | undefined;
  private readonly check: (sentence: string) => CheckedSentence | null;
  private readonly cited = new Set<Excerpt>();
  /** `doubtful` text is held back, since a tag may yet end it as reasoning. */
  private state: 'open' | 'doubtful' | 'reasoning' | 'answering' = 'open';
  private hasEnded = false;
  private text = '';
  private shown = 0;
  private count = 0;
  private refused = 0;

  constructor(question: string, passages: Excerpt[], onText?: (text: string) => void) {
    this.question = question;
    this.passages = passages;
    this.onText = onText;
    this.check = citationChecker(question, passages);
  }

  /** All so far was thought, and the answer starts here. */
  afterReasoning(): Draft {
    const draft = new Draft(this.question, this.passages, this.shown === 0 ? this.onText : undefined);
    draft.state = 'answering';
    return draft;
  }

  /** False once nothing more is wanted. */
  add(sentence: string): boolean {
    if (REASONING.start.test(sentence)) this.state = 'reasoning';
    if (this.state === 'reasoning') return true;
    const checked = this.check(sentence);
    const mayBeThought = REASONING.tone.test(sentence) || (!checked && this.shown === 0);
    if (this.state === 'open' && mayBeThought) this.state = 'doubtful';
    this.hasEnded ||=
      sentence.includes(NO_ANSWER) || isEcho(sentence, this.passages) || ++this.count > MOST_SENTENCES;
    if (this.hasEnded) return this.state === 'doubtful';
    if (!checked) this.refused++;
    // Small models get stuck on one sentence.
    if (!checked || (checked.cited.length > 0 && this.text.includes(checked.text.trim()))) return true;
    this.text += checked.text;
    for (const passage of checked.cited) this.cited.add(passage);
    if (this.state !== 'doubtful') this.show();
    return true;
  }

  finish(): { answer: string; cited: Excerpt[]; refused: number } {
    this.show();
    return { answer: this.text.trimEnd(), cited: [...this.cited], refused: this.refused };
  }

  private show(): void {
    const upTo = this.text.trimEnd().length;
    if (this.cited.size === 0 || upTo === this.shown) return;
    this.onText?.(this.text.slice(this.shown, upTo));
    this.shown = upTo;
  }
}
