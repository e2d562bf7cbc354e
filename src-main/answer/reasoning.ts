const NAME = '(?:think|thinking|thought|reasoning)';

/** How models mark the thought that comes before their answer. A chat template may have written its start. */
export const REASONING = {
  start: new RegExp(String.raw`[<\[◁]${NAME}[>\]▷]|<\|channel\|>analysis`, 'i'),
  end: new RegExp(String.raw`[<\[◁]/${NAME}[>\]▷]|<\|channel\|>final<\|message\|>`, 'i'),
  /** How thought sounds when nothing marks it. */
  tone: /^\W*(?:ok(?:ay)?|hmm+|alright|wait|so|maybe|perhaps|looking)\b|\b(?:let me|let's|(?:I|we) (?:need|should|must|think|see)|the (?:user|question)|passages?(?! ?\d+[\])]))\b/i,
};
