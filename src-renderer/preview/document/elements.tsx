import type { Components } from 'hast-util-to-jsx-runtime';
import { Check, ImageOff } from 'lucide-react';
import { type ComponentProps, createContext, type ReactNode, use, useState } from 'react';
import { imageUrl, isExternalLink } from '../../../src-main/contract/desktop.ts';
import { followLink } from '../../search/selection.ts';
import { api } from '../../shared/api.ts';
import { attempt } from '../../ui/Toasts.tsx';

/** The note that is being shown, from which its links and images start. */
export const NotePath = createContext('');

const hasScheme = (address: string) => /^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(address);

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Follows the first of the targets that names a note. */
async function visit(from: string, targets: string[]): Promise<void> {
  for (const target of targets) {
    const [name, ...anchors] = target.split('#');
    const path = name === '' ? from : await api.resolveLink(from, name);
    if (path) return followLink({ path, line: 1, page: null, anchor: anchors.at(-1) });
  }
  throw new Error(`No note in your library is called “${targets[0]}”.`);
}

function Link({ href, children, ...rest }: ComponentProps<'a'> & { 'data-wikilink'?: string }): ReactNode {
  const from = use(NotePath);
  const wikilink = rest['data-wikilink'];
  const external = !wikilink && href && isExternalLink(href);
  if (!wikilink && !external && (!href || hasScheme(href))) return <span>{children}</span>;
  const targets = [wikilink, href && decoded(href)].filter((target) => target !== undefined);
  return (
    <a
      href="#"
      title={external ? href : targets[0]}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        void attempt(external ? api.openLink(href) : visit(from, targets));
      }}
    >
      {children}
    </a>
  );
}

function Picture({ src = '', alt = '', width }: ComponentProps<'img'>): ReactNode {
  const from = use(NotePath);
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

export const COMPONENTS: Partial<Components> = {
  a: Link,
  img: Picture,
  input: TaskBox,
  // These scroll sideways, which the keyboard can do only if they take the focus.
  pre: (props) => <pre tabIndex={0} {...props} />,
  table: (props) => <table tabIndex={0} {...props} />,
};
