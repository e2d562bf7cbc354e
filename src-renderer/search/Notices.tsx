import { Calendar, Info, type LucideIcon, SpellCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DegradedReason, Notice as QueryNotice } from '../../src-main/contract/response.ts';
import { ModelOffer } from '../ask/ModelOffer.tsx';
import { Chip } from '../filters/Chip.tsx';
import { openSettings } from '../settings/store.ts';
import { VIEW } from '../shared/view.ts';
import { searchField, writeQuery } from './field.ts';
import { setCorrecting, setNotADate, useSearch } from './store.ts';

/** The engine's own messages speak of the command line; here the remedy is a button. */
const FALLBACKS: Partial<Record<DegradedReason, string>> = {
  'model-missing': 'The meaning model is not installed.',
  'model-downloading': 'The meaning model is still downloading.',
  'model-corrupt': 'The meaning model is damaged.',
  'model-crashed': 'The meaning model has stopped working.',
  'not-embedded': 'Your notes have not been read for meaning yet.',
};

interface NoticeProps {
  icon?: LucideIcon;
  children: ReactNode;
  action?: { label: string; run: () => void };
}

function Notice({ icon: Icon = Info, children, action }: NoticeProps): ReactNode {
  return (
    <div className="notice">
      <Icon />
      <span className="grow">{children}</span>
      {action && (
        <button type="button" className="link" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  );
}

/** The button is about to go, and the keyboard must not go with it. */
function thenType(label: string, change: () => void): { label: string; run: () => void } {
  return {
    label,
    run() {
      change();
      searchField().focus();
    },
  };
}

const correcting = (label: string, correct: boolean) => thenType(label, () => setCorrecting(correct));

function Reading({ notice: { kind, message, text, query } }: { notice: QueryNotice }): ReactNode {
  if (kind === 'date') {
    return (
      <div className="pills date-reading">
        <Chip clear={thenType(`Do not read “${text}” as a date`, () => setNotADate(text))}>
          <span className="chip-button">
            <Calendar />
            {message}
          </span>
        </Chip>
      </div>
    );
  }
  return (
    <Notice icon={kind === 'date-filter' ? Calendar : Info}>
      {message}{' '}
      {query !== undefined && (
        <button type="button" className="link" onClick={() => writeQuery(`${query.trim()} `)}>
          Search for <bdi>{query}</bdi>
        </button>
      )}
    </Notice>
  );
}

export function Notices(): ReactNode {
  const error = useSearch((search) => search.error);
  const correct = useSearch((search) => search.correct);
  const notADate = useSearch((search) => search.notADate);
  const shown = useSearch((search) => (search.error || search.shown?.browsing ? null : search.shown));
  const degraded = shown?.response.degraded?.reason === 'no-query-text' ? null : shown?.response.degraded;
  const modelAction = { label: 'Model settings', run: () => openSettings('model') };
  return (
    <div className="notices" role="status" aria-label="Notices">
      {error && <Notice>{error}</Notice>}
      {degraded && (
        <Notice action={degraded.reason.startsWith('model-') ? modelAction : undefined}>
          <b>Keyword results only.</b> {FALLBACKS[degraded.reason] ?? degraded.message}
        </Notice>
      )}
      {shown && shown.response.corrections.length > 0 && (
        <Notice icon={SpellCheck} action={correcting('Search as typed', false)}>
          Corrected{' '}
          {shown.response.corrections.map(({ from, to }, index) => (
            <span key={index}>
              {index > 0 && ', '}“<bdi>{from}</bdi>” to <b dir="auto">{to}</b>
            </span>
          ))}
        </Notice>
      )}
      {shown?.response.notices.map((notice, index) => (
        <Reading key={index} notice={notice} />
      ))}
      {notADate !== null && (
        <Notice icon={Calendar} action={thenType('Read it as a date', () => setNotADate(null))}>
          “<bdi>{notADate}</bdi>” is searched as words
        </Notice>
      )}
      {!correct && (
        <Notice icon={SpellCheck} action={correcting('Correct the spelling', true)}>
          Searching for the words as typed
        </Notice>
      )}
      {VIEW === 'window' && <ModelOffer />}
    </div>
  );
}
