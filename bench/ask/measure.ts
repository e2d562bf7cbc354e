import type { EngineApi } from '../../src-main/contract/engine-api.ts';
import { percentile } from '../support.ts';
import type { LabelledQuestion } from './sets.ts';

export const ASK_HEADER = [
  'Questions',
  'Answered',
  'Right',
  'Wrong',
  'Unanswered',
  'Declined',
  'p50 ms',
  'p95 ms',
];

/** A row under that header, but for its name. What is neither right nor wrong was declined. */
export async function measureAsk(engine: EngineApi, questions: LabelledQuestion[]): Promise<string[]> {
  await engine.ask({ query: 'Are the models loaded?' });
  const outcomes = [];
  for (const { text, isRight } of questions) {
    const started = performance.now();
    const [quote] = (await engine.ask({ query: text }, { server: null })).citations;
    const verdict = quote && (isRight?.(quote) ? 'right' : 'wrong');
    outcomes.push({ isAnswered: isRight !== null, verdict, ms: performance.now() - started });
  }
  const { true: answered = [], false: unanswered = [] } = Object.groupBy(
    outcomes,
    ({ isAnswered }) => `${isAnswered}` as const,
  );
  const share = (some: typeof answered, wanted?: string): string =>
    (some.filter(({ verdict }) => verdict === wanted).length / some.length).toFixed(3);
  const times = outcomes.map(({ ms }) => ms);
  return [
    String(answered.length),
    share(answered, 'right'),
    share(answered, 'wrong'),
    String(unanswered.length),
    share(unanswered, undefined),
    ...[0.5, 0.95].map((part) => percentile(times, part).toFixed(0)),
  ];
}
