import 'katex/dist/katex.min.css';
import katex from 'katex';
import { type ReactNode, useLayoutEffect, useRef } from 'react';

/** Without trust, no formula can hold a link, a picture or an attribute. Its size, in ems, cannot hide the note. */
const OPTIONS = {
  trust: false,
  throwOnError: false,
  strict: false,
  maxSize: 20,
  errorColor: 'var(--warning)',
};

export default function Maths({ tex, display }: { tex: string; display: boolean }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    try {
      katex.render(tex, element.current!, { ...OPTIONS, displayMode: display });
    } catch {
      // KaTeX shows what it cannot parse by itself, but not what is nested too deeply.
      element.current!.textContent = tex;
    }
  }, [tex, display]);
  return <span ref={element} />;
}
