import { Combobox } from '@base-ui/react/combobox';
import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Facet } from '../../src-main/contract/finding-api.ts';
import { formatNumber } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';

const SHOWN = 60;

export interface Choice {
  label: string;
  notes?: number;
  chosen?: boolean;
  /** Returning another list goes on to it. */
  pick(): List | void;
}

export interface List {
  /** Names the list, as in "Tags". */
  name: string;
  /** Names the field above it, as in "Find a tag". */
  prompt: string;
  load(text: string): Promise<Choice[]>;
}

export const facetChoice = ({ value, notes }: Facet): Omit<Choice, 'pick'> => ({ label: value, notes });

interface Props {
  label: string;
  className: string;
  list: List;
  align?: 'start' | 'end';
  finalFocus?: () => HTMLElement;
  children: ReactNode;
}

/** A button that opens a list to type into. */
export function Picker({
  label,
  className,
  list: first,
  align = 'start',
  finalFocus,
  children,
}: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [text, setText] = useState('');
  const [further, setFurther] = useState<List>();
  const { name, prompt, load } = further ?? first;
  const { value: loaded } = useLoaded(JSON.stringify([open, name, text]), async () =>
    open ? { name, text, choices: (await load(text)).slice(0, SHOWN) } : undefined,
  );
  // The list may be a keystroke behind, and Enter must not take a choice that no longer fits.
  const fits = (choice: Choice) =>
    loaded?.text === text || choice.label.toLowerCase().includes(text.toLowerCase());
  const choices = loaded?.name === name ? loaded.choices.filter(fits) : undefined;

  function show(list: List | undefined, isOpen: boolean): void {
    setFurther(list);
    setOpen(isOpen);
    setText('');
  }
  function pick(choice: Choice | null): void {
    const next = choice?.pick() ?? undefined;
    if (choice) show(next, next !== undefined);
  }

  return (
    <Combobox.Root<Choice>
      items={choices ?? []}
      itemToStringLabel={(choice) => choice.label}
      filter={null}
      value={null}
      onValueChange={pick}
      open={open}
      onOpenChange={(next, { reason, cancel }) =>
        reason === 'item-press' ? cancel() : show(undefined, next)
      }
      inputValue={text}
      onInputValueChange={(typed, { reason }) => reason !== 'item-press' && setText(typed)}
      autoHighlight
    >
      <Combobox.Trigger className={className} aria-label={label}>
        {children}
      </Combobox.Trigger>
      <Combobox.Portal>
        <Combobox.Positioner className="floating" align={align} sideOffset={6} collisionPadding={8}>
          <Combobox.Popup className="popup facets" aria-label={name} finalFocus={finalFocus}>
            <Combobox.Input aria-label={prompt} placeholder={prompt} />
            <Combobox.Empty>{choices && <p className="facets-empty">Nothing found</p>}</Combobox.Empty>
            <Combobox.List className="menu" aria-label={name}>
              {(choice: Choice, index: number) => (
                <Combobox.Item key={`${index} ${choice.label}`} className="menu-item" value={choice}>
                  <bdi className="grow truncate">{choice.label}</bdi>
                  {choice.chosen && <Check />}
                  {choice.notes !== undefined && <span className="count">{formatNumber(choice.notes)}</span>}
                </Combobox.Item>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
