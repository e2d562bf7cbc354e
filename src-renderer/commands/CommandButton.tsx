import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { runCommand } from './registry.ts';

interface Props extends Omit<ComponentProps<'button'>, 'command'> {
  command: CommandId;
  icon: LucideIcon;
}

export function CommandButton({ command, ...button }: Props): ReactNode {
  const { label, keys } = COMMANDS[command];
  return (
    <IconButton label={label.replace('…', '')} keys={keys} onClick={() => runCommand(command)} {...button} />
  );
}
