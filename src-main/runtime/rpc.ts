import { DowserError, type ErrorData, toErrorData } from '../contract/errors.ts';
import type { Channel, Child } from './channel.ts';

/** The methods of T, as they are called from another thread or process. */
export type Remote<T> = {
  [K in keyof T]: T[K] extends (...args: infer A) => infer R ? (...args: A) => Promise<Awaited<R>> : never;
};

interface Call {
  id: number;
  method: string;
  args: unknown[];
}
/** An error with what a developer needs: where it arose, and the system's or SQLite's own code. */
type Failure = ErrorData & { stack?: string; causeCode?: unknown };
type Reply = { id: number; value: unknown } | { id: number; error: Failure } | { event: unknown };
type Methods = Record<string, (...args: unknown[]) => unknown>;

/** The other side ended before it answered. */
export class ChildExited extends Error {}

function toFailure(error: unknown): Failure {
  const { stack, code, cause } = (error ?? {}) as NodeJS.ErrnoException;
  const causeCode = error instanceof DowserError ? (cause as { code?: unknown } | undefined)?.code : code;
  return { ...toErrorData(error), stack, causeCode };
}

function fromFailure({ code, message, stack, causeCode }: Failure): DowserError {
  const error = new DowserError(code, message, { cause: { code: causeCode } });
  if (stack) error.stack = stack;
  return error;
}

function proxy<T>(call: (method: string, args: unknown[]) => Promise<unknown>): Remote<T> {
  return new Proxy({} as Remote<T>, {
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  });
}

export function serve(channel: Channel, service: object): void {
  channel.onMessage(async (message) => {
    const { id, method, args } = message as Call;
    try {
      channel.send({ id, value: await (service as Methods)[method](...args) });
    } catch (error) {
      channel.send({ id, error: toFailure(error) });
    }
  });
}

export function emit(channel: Channel, event: unknown): void {
  channel.send({ event });
}

export function connect<T, Event = never>(child: Child, onEvent?: (event: Event) => void): Remote<T> {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let nextId = 0;
  let exited: ChildExited | undefined;
  child.onMessage((message) => {
    const reply = message as Reply;
    if ('event' in reply) return onEvent?.(reply.event as Event);
    const call = waiting.get(reply.id);
    waiting.delete(reply.id);
    if ('error' in reply) call?.reject(fromFailure(reply.error));
    else call?.resolve(reply.value);
  });
  child.onExit((reason) => {
    exited ??= new ChildExited(reason);
    for (const call of waiting.values()) call.reject(exited);
    waiting.clear();
  });
  return proxy((method, args) => {
    if (exited) return Promise.reject(exited);
    const call = Promise.withResolvers<unknown>();
    waiting.set(++nextId, call);
    child.send({ id: nextId, method, args } satisfies Call);
    return call.promise;
  });
}

/** Calls a service in this thread, with the same interface and errors as `connect`. */
export function connectLocally<T extends object>(service: () => T | Promise<T>): Remote<T> {
  return proxy(async (method, args) => {
    try {
      return await ((await service()) as Methods)[method](...args);
    } catch (error) {
      throw fromFailure(toFailure(error));
    }
  });
}
