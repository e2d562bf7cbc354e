import { startTransition, useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from './api.ts';

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** Loads again whenever `key` changes. The last value stays until the next is ready; a late one is dropped. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>, delayMs = 0): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const start = useEffectEvent(load);
  useEffect(() => {
    let current = true;
    const timer = setTimeout(() => {
      start().then(
        // As a transition, so that drawing it gives way to a keystroke.
        (value) => current && startTransition(() => setLoaded({ value })),
        (error) => current && setLoaded({ error: messageOf(error) }),
      );
    }, delayMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, delayMs]);
  return loaded;
}
