import type { Components } from 'hast-util-to-jsx-runtime';
import {
  Bug,
  Check,
  CircleCheck,
  CircleHelp,
  ClipboardList,
  Flame,
  ImageOff,
  Info,
  List,
  type LucideIcon,
  Pencil,
  Quote,
  TriangleAlert,
  X,
  Zap,
} from 'lucide-react';
import { type ComponentProps, lazy, type ReactNode, Suspense, use, useMemo, useState } from 'react';
import { imageUrl } from '../../../src-main/contract/reading.ts';
import { decoded, hasScheme, Link, LinksFrom } from './Link.tsx';

const Maths = lazy(() => import('./Maths.tsx'));

function Picture({ src = '', alt = '', width }: ComponentProps<'img'>): ReactNode {
  const from = use(LinksFrom);
  const [failed, setFailed] = useState<string | null>(null);
  const embedded = src.startsWith('data:image/');
  const local = src.startsWith('file:');
  const remote = hasScheme(src) && !embedded && !local;
  if (remote || failed === src) {
    return (
      <span className="absent-image" title={embedded ? undefined : src}>
        <ImageOff />
        {remote ? 'Remote image, not loaded' : 'Image not found'}
        {alt && `: ${alt}`}
      </span>
    );
  }
  const address = embedded ? src : imageUrl(from, local ? src : decoded(src));
  return <img src={address} alt={alt} width={width} draggable={false} onError={() => setFailed(src)} />;
}

function TaskBox({ checked }: ComponentProps<'input'>): ReactNode {
  return (
    <span
      className="task-box"
      role="img"
      aria-label={checked ? 'Done' : 'To do'}
      data-checked={checked || undefined}
    >
      {checked && <Check />}
    </span>
  );
}

function Formula({ children, 'data-as': kind }: { children: string; 'data-as': string }): ReactNode {
  return (
    <span data-as={kind}>
      <Suspense fallback={children}>
        <Maths tex={children} display={kind === 'display-maths'} />
      </Suspense>
    </span>
  );
}

function Embedded({ children, 'data-from': from }: { children: ReactNode; 'data-from': string }): ReactNode {
  const note = useMemo(() => JSON.parse(from), [from]);
  return <LinksFrom value={note}>{children}</LinksFrom>;
}

/** Obsidian's kinds of callout, with those of Logseq and reStructuredText. Any other is a note. */
const CALLOUTS: [kinds: string, icon: LucideIcon, colour: string][] = [
  ['abstract summary tldr', ClipboardList, 'cyan'],
  ['info seealso pinned', Info, 'blue'],
  ['todo', CircleCheck, 'blue'],
  ['tip hint important', Flame, 'cyan'],
  ['success check done', Check, 'green'],
  ['question help faq', CircleHelp, 'orange'],
  ['warning caution attention deprecated', TriangleAlert, 'orange'],
  ['failure fail missing', X, 'red'],
  ['danger error', Zap, 'red'],
  ['bug', Bug, 'red'],
  ['example', List, 'purple'],
  ['quote cite', Quote, 'grey'],
];

function CalloutIcon({ 'data-kind': kind }: { 'data-kind': string }): ReactNode {
  const [, Icon = Pencil, colour = 'blue'] =
    CALLOUTS.find(([kinds]) => kinds.split(' ').includes(kind)) ?? [];
  return <Icon data-colour={colour} />;
}

/** No note can write `math`, `aside` or `svg`, so they are free to stand for the preview's own elements. */
export const COMPONENTS = {
  a: Link,
  img: Picture,
  input: TaskBox,
  math: Formula,
  aside: Embedded,
  svg: CalloutIcon,
  // It scrolls sideways, which the keyboard can do only if it takes the focus.
  table: (props: ComponentProps<'table'>) => <table tabIndex={0} {...props} />,
} as Partial<Components>;
