import { Menu } from '@base-ui/react/menu';
import {
  AppWindow,
  ArrowUpRight,
  ChevronRight,
  Copy,
  Ellipsis,
  EyeOff,
  Folder,
  FolderOpen,
  Link,
  type LucideIcon,
  Star,
  Text,
} from 'lucide-react';
import { memo, type ReactNode, useEffect } from 'react';
import { type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { EDITORS } from '../../src-main/contract/desktop.ts';
import type { NoteAddress } from '../../src-main/contract/note.ts';
import { runCommand, useCommand } from '../commands/registry.ts';
import { MARKS, useLibrary, useMark } from '../library/store.ts';
import { searchField } from '../search/field.ts';
import { selectNote, usePlace, useSelection } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import { noteKey } from '../shared/notes.ts';
import { baseName, parentOf } from '../shared/paths.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { Keys } from '../ui/Keys.tsx';
import { MenuChoices, MenuPopup } from '../ui/menu.tsx';
import { leaveOut } from './leave-out.ts';
import { mark } from './marks.ts';
import { openNote } from './note-actions.ts';
import { useActions } from './store.ts';

function CommandItem({ id, icon: Icon }: { id: CommandId; icon: LucideIcon }): ReactNode {
  return (
    <Menu.Item className="menu-item" onClick={() => runCommand(id)}>
      <Icon />
      <span className="grow">{COMMANDS[id].label}</span>
      <Keys keys={COMMANDS[id].keys} />
    </Menu.Item>
  );
}

function MarkMenu({
  of,
  label,
  icon: Icon,
}: {
  of: NoteAddress;
  label: string;
  icon: LucideIcon;
}): ReactNode {
  const current = useMark(of);
  return (
    <Menu.SubmenuRoot>
      <Menu.SubmenuTrigger className="menu-item">
        <Icon />
        <span className="grow truncate">{label}</span>
        <span className="count">{MARKS.find(({ value }) => value && value === current)?.label}</span>
        <ChevronRight />
      </Menu.SubmenuTrigger>
      <MenuPopup>
        <MenuChoices value={current} options={MARKS} onChange={(next) => mark(of, next)} />
      </MenuPopup>
    </Menu.SubmenuRoot>
  );
}

function LeaveOutItem({ path, label }: { path: string; label: string }): ReactNode {
  return (
    <Menu.Item className="menu-item" onClick={() => leaveOut(path)}>
      <EyeOff />
      <span className="grow truncate">{label}</span>
    </Menu.Item>
  );
}

function Items(): ReactNode {
  const place = usePlace();
  const roots = useLibrary((library) => library.settings.folders);
  const { value: editors = [] } = useLoaded(place ? noteKey(place) : '', async () =>
    place ? api.editorsFor(place) : [],
  );
  // The results may be reordered while the menu is open, and it must go on meaning the same note.
  useEffect(() => {
    const selection = useSelection.getState();
    if (place && selection.path === null && selection.trail.length === 0) selectNote(place);
  }, [place]);
  if (!place) return null;
  const folder = { path: parentOf(place.path), part: null };
  return (
    <>
      <Menu.Item className="menu-item" onClick={() => openNote()}>
        <ArrowUpRight />
        <span className="grow">Open</span>
        <Keys keys="Enter" />
      </Menu.Item>
      {editors.length > 0 &&
        (['default', ...editors] as const).map((opener) => (
          <Menu.Item key={opener} className="menu-item" onClick={() => openNote(opener)}>
            <AppWindow />
            Open in {opener === 'default' ? 'the default app' : EDITORS[opener].name}
          </Menu.Item>
        ))}
      <Menu.Separator className="menu-separator" />
      <CommandItem id="reveal" icon={FolderOpen} />
      <CommandItem id="copyPath" icon={Copy} />
      <CommandItem id="copyLink" icon={Link} />
      <CommandItem id="copyText" icon={Text} />
      <Menu.Separator className="menu-separator" />
      <MarkMenu of={place} label="Mark this note" icon={Star} />
      <MarkMenu of={folder} label={`Mark the folder ${baseName(folder.path)}`} icon={Folder} />
      <Menu.Separator className="menu-separator" />
      <LeaveOutItem
        path={place.path}
        label={place.part === null ? 'Leave this out' : `Leave out all of ${baseName(place.path)}`}
      />
      {!roots.includes(folder.path) && (
        <LeaveOutItem path={folder.path} label={`Leave out the folder ${baseName(folder.path)}`} />
      )}
    </>
  );
}

export const ActionsMenu = memo(function ActionsMenu(): ReactNode {
  const { open, pointer } = useActions();
  const setOpen = (next: boolean) =>
    useActions.setState(next ? { open: true, pointer: undefined } : { open: false });
  useCommand('actions', () => setOpen(!open));
  useEffect(() => () => useActions.setState({ open: false }), []);
  return (
    <Menu.Root open={open} onOpenChange={setOpen}>
      <Menu.Trigger className="icon-button" aria-label="Actions" title="Actions">
        <Ellipsis />
      </Menu.Trigger>
      <MenuPopup anchor={pointer} align={pointer ? 'start' : 'end'} finalFocus={searchField}>
        <Items />
      </MenuPopup>
    </Menu.Root>
  );
});
