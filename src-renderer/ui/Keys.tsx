import type { ReactNode } from 'react';

const NAMES: Record<string, string> = {
  Enter: '↵',
  Up: '↑',
  Down: '↓',
  ...(window.dowser.platform === 'darwin'
    ? { CmdOrCtrl: '⌘', CommandOrControl: '⌘', Super: '⌘', Control: '⌃', Alt: '⌥', Shift: '⇧' }
    : { CmdOrCtrl: 'Ctrl', CommandOrControl: 'Ctrl', Control: 'Ctrl' }),
};

/** An accelerator, drawn as this platform's keys. */
export function Keys({ keys }: { keys: string | undefined }): ReactNode {
  if (!keys) return null;
  return (
    <span className="keys">
      {keys.split('+').map((key) => (
        <kbd key={key}>{NAMES[key] ?? key}</kbd>
      ))}
    </span>
  );
}
