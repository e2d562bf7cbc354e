import './ask.css';
import { MessageSquareQuote, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AskResponse, type Citation as Cited, NOTES_DISAGREE } from '../../src-main/contract/answer.ts';
import { useCommand } from '../commands/registry.ts';
import { searchField } from '../search/field.ts';
import { selectPassage, useSelection } from '../search/selection.ts';
import { formatDate } from '../shared/format.ts';
import { Highlighted } from '../ui/Highlighted.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { type Answer, ask, closeAnswer, stopAnswer, useAsk } from './store.ts';

function Citation({ excerpt, title, quoted }: { excerpt: Cited; title: string; quoted: boolean }): ReactNode {
  const current = useSelection(({ passage }) => passage === excerpt);
  return (
    <button type="button" className="citation" aria-current={current} onClick={() => selectPassage(excerpt)}>
      {quoted && (
        <span className="citation-quote" dir="auto">
          <Highlighted text={excerpt.text} ranges={excerpt.ranges} />
        </span>
      )}
      <span className="citation-source">
        <span className="citation-number">{excerpt.source}</span>
        <bdi className="truncate">{title}</bdi>
        <span className="count">{excerpt.page ? `page ${excerpt.page}` : `line ${excerpt.line}`}</span>
        <time className="count citation-date" dateTime={excerpt.date}>
          {formatDate(excerpt.date)}
        </time>
      </span>
    </button>
  );
}

/** A written answer, in which each `[2]` opens the passage that it cites. */
function WrittenText({ response }: { response: AskResponse }): ReactNode {
  return response.answer.split(/(\[\d+\])/).map((piece, index) => {
    const excerpt = response.citations.find(({ source }) => piece === `[${source}]`);
    if (!excerpt) return piece;
    return (
      <button
        key={index}
        type="button"
        className="citation-number"
        aria-label={`Source ${excerpt.source}`}
        onClick={() => selectPassage(excerpt)}
      >
        {excerpt.source}
      </button>
    );
  });
}

function Body({ answer }: { answer: Answer }): ReactNode {
  if (answer.state !== 'done') {
    return (
      <p className="answer-text" dir="auto" data-state={answer.state}>
        {answer.text}
      </p>
    );
  }
  const { response } = answer;
  return (
    <>
      {response.kind !== 'quoted' && (
        <p className="answer-text" dir="auto">
          <WrittenText response={response} />
        </p>
      )}
      {response.kind === 'none' && response.sources.length > 0 && (
        <p className="answer-remark">The closest notes are listed below.</p>
      )}
      {response.disagree && <p className="answer-notice">{NOTES_DISAGREE}</p>}
      {response.citations.map((excerpt, index) => (
        <Citation
          key={index}
          excerpt={excerpt}
          title={response.sources[excerpt.source - 1].title}
          quoted={response.kind === 'quoted'}
        />
      ))}
      {response.notice && <p className="answer-notice">{response.notice}</p>}
    </>
  );
}

const HEADINGS = {
  waiting: 'Answering',
  stopped: 'Stopped',
  failed: 'No answer',
  none: 'No answer',
  quoted: 'Quoted from your notes',
  written: 'Written from your notes',
  closest: 'Closest passage',
};

function headingOf(answer: Answer): string {
  if (answer.state !== 'done') return HEADINGS[answer.state];
  return HEADINGS[answer.response.closestOnly ? 'closest' : answer.response.kind];
}

/** The button is about to go, and the keyboard must not go with it. */
function thenType(action: () => void): () => void {
  return () => {
    action();
    searchField().focus();
  };
}

export function AnswerCard(): ReactNode {
  const answer = useAsk((state) => state.answer);
  useCommand('ask', ask);
  if (!answer) return null;
  const waiting = answer.state === 'waiting';
  return (
    <section className="answer" aria-label="Answer">
      <div className="answer-heading">
        <MessageSquareQuote />
        <h2 className="eyebrow grow">{headingOf(answer)}</h2>
        {waiting && (
          <button type="button" className="link" onClick={thenType(stopAnswer)}>
            Stop
          </button>
        )}
        <IconButton icon={X} label="Close the answer" keys="Esc" onClick={thenType(closeAnswer)} />
      </div>
      <div className="answer-body" aria-live="polite" aria-busy={waiting}>
        <Body answer={answer} />
      </div>
    </section>
  );
}
