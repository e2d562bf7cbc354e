import { Info, type LucideIcon, SpellCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DegradedReason } from '../../src-main/contract/response.ts';
import { openSettings } from '../settings/store.ts';
import { searchField } from './field.ts';
import { setCorrecting, useSearch } from './store.ts';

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

function correcting(label: string, correct: boolean): NoticeProps['action'] {
  return {
    label,
    run() {
      setCorrecting(correct);
      searchField().focus();
    },
  };
}

export function Notices(): ReactNode {
  const error = useSearch((search) => search.error);
  const correct = useSearch((search) => search.correct);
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
      {!correct && (
        <Notice icon={SpellCheck} action={correcting('Correct the spelling', true)}>
          Searching for the words as typed
        </Notice>
      )}
    </div>
  );
}
