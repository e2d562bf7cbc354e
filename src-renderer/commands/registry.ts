import { useEffect, useEffectEvent } from 'react';
import { type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { api } from '../shared/api.ts';

const handlers = new Map<CommandId, () => unknown>();

/** A command works for as long as the component that offers it is on the screen. */
export function useCommand(id: CommandId, handler: () => unknown): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const run = () => handle();
    handlers.set(id, run);
    return () => void (handlers.get(id) === run && handlers.delete(id));
  }, [id]);
}

export function runCommand(id: CommandId): void {
  handlers.get(id)?.();
}

/** An input method has the key. The key that ends a composition says so only by its old key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

function matches(event: KeyboardEvent, accelerator: string): boolean {
  const key = accelerator.split('+').at(-1)!.toLowerCase();
  const typed = event.key.toLowerCase();
  // Some layouts need Shift for punctuation.
  if (/^\W$/.test(key)) return typed === key;
  // Where the layout has no Latin letters, or no digits without Shift, the key's place decides.
  const pressed = /^[a-z]+$/.test(typed) ? typed : event.code.replace(/^(Key|Digit)/, '').toLowerCase();
  return pressed === key && event.shiftKey === accelerator.includes('Shift');
}

function commandFor(event: KeyboardEvent): CommandId | undefined {
  const held = window.dowser.platform === 'darwin' ? event.metaKey : event.ctrlKey;
  if (event.altKey) return undefined;
  return (Object.keys(COMMANDS) as CommandId[]).find((id) => {
    const { keys } = COMMANDS[id];
    return keys && keys.startsWith('CmdOrCtrl') === held && matches(event, keys);
  });
}

const modalIsOpen = () => document.querySelector('[data-modal][data-open]') !== null;

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || modalIsOpen()) return;
  const command = commandFor(event);
  if (command) {
    event.preventDefault();
    return runCommand(command);
  }
  // Wherever the focus has wandered, Escape or plain typing returns to the search field.
  const typing = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  const taken = (event.target as Element).closest('input:not([type=range]), .popup');
  if ((typing || event.key === 'Escape') && !taken) document.getElementById('query')?.focus();
}

export function useKeyboard(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    const stopMenu = window.dowser.on('command', (id) => {
      if (id === 'addFolder' || !modalIsOpen()) runCommand(id);
    });
    void api.listening();
    return () => {
      window.removeEventListener('keydown', onKeyDown);
      stopMenu();
    };
  }, []);
}
