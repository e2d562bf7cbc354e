import { type ComponentProps, createContext, type ReactNode, use, useEffect, useState } from 'react';
import { isExternalLink } from '../../../src-main/contract/desktop.ts';
import type { NoteAddress } from '../../../src-main/contract/note.ts';
import { toggleFacet } from '../../filters/FacetChip.tsx';
import { useLibrary } from '../../library/store.ts';
import { api } from '../../shared/api.ts';
import { attempt } from '../../ui/Toasts.tsx';
import { follow } from '../history.ts';
import { splitTarget } from '../layout/anchors.ts';

/** The note from which links and images start: the one that is shown, or one that it embeds. */
export const LinksFrom = createContext<NoteAddress>({ path: '', part: null });

export const hasScheme = (address: string): boolean => /^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(address);

export function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Where the first of the targets that names a note leads. */
async function destination(
  { path, part }: NoteAddress,
  targets: string[],
): Promise<(NoteAddress & { anchor?: string }) | null> {
  for (const target of targets) {
    const note = await api.resolveLink({ path, part }, target);
    if (note) return { ...note, anchor: splitTarget(target).anchor };
  }
  return null;
}

/** Links are checked one at a time, so that a page full of them holds up no search. */
let checking: Promise<unknown> = Promise.resolve();

function Anchor({ act, ...rest }: ComponentProps<'a'> & { act(): unknown }): ReactNode {
  return (
    <a
      href="#"
      draggable={false}
      {...rest}
      onClick={(event) => {
        event.preventDefault();
        act();
      }}
    />
  );
}

function NoteLink({
  first,
  second,
  ...rest
}: ComponentProps<'a'> & { first: string; second?: string }): ReactNode {
  const { path, part } = use(LinksFrom);
  const revision = useLibrary((library) => library.textRevision);
  const [isBroken, setBroken] = useState(false);

  useEffect(() => {
    let shown = true;
    async function check(): Promise<void> {
      const isMissing = shown && !(await destination({ path, part }, second ? [first, second] : [first]));
      if (shown) setBroken(isMissing);
    }
    checking = checking.then(check).catch(() => {});
    return () => void (shown = false);
  }, [path, part, first, second, revision]);

  const missing = `No note in your library is called “${splitTarget(first).name}”.`;
  async function visit(): Promise<void> {
    const place = await destination({ path, part }, second ? [first, second] : [first]);
    if (!place) throw new Error(missing);
    follow(place);
  }
  return (
    <Anchor
      {...rest}
      title={isBroken ? missing : first}
      data-broken={isBroken || undefined}
      act={() => attempt(visit())}
    />
  );
}

type Props = ComponentProps<'a'> & {
  'data-wikilink'?: string;
  'data-tag'?: string;
  'data-as'?: string;
  'data-block'?: number;
};

/** No address from a note becomes one in the page. */
export function Link({
  href,
  children,
  'data-wikilink': wikilink,
  'data-tag': tag,
  ...rest
}: Props): ReactNode {
  const kept = { children, 'data-as': rest['data-as'], 'data-block': rest['data-block'] };
  if (tag)
    return <Anchor {...kept} data-as="tag" title="Filter by this tag" act={() => toggleFacet('tag', tag)} />;
  if (wikilink) return <NoteLink {...kept} first={wikilink} second={href && decoded(href)} />;
  if (href && isExternalLink(href))
    return <Anchor {...kept} title={href} act={() => attempt(api.openLink(href))} />;
  return href && !hasScheme(href) ? <NoteLink {...kept} first={decoded(href)} /> : <span {...kept} />;
}
