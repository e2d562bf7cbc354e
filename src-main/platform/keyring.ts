import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AsyncEntry } from '@napi-rs/keyring';

const SERVICE = 'Dowser';

export class KeyringError extends Error {
  /** There is a keyring, and it was not unlocked. */
  readonly isLocked: boolean;

  constructor(cause: string) {
    super(cause);
    this.isLocked = /locked|prompt|dismissed|denied|cancel|user interaction/i.test(cause);
  }
}

/** An MCP client starts its servers without the variable that names the session's bus. */
function findSessionBus(): void {
  if (process.platform !== 'linux' || process.env.DBUS_SESSION_BUS_ADDRESS) return;
  const socket = join(process.env.XDG_RUNTIME_DIR || `/run/user/${process.getuid!()}`, 'bus');
  if (existsSync(socket)) process.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${socket}`;
}

/** The address of the bus that the keyring is on, where the system has such a thing. */
export const keyringAddress = (): string | undefined => process.env.DBUS_SESSION_BUS_ADDRESS;

async function withEntry<T>(
  account: string,
  work: (entry: AsyncEntry) => Promise<T>,
  lastAddress?: string,
): Promise<T> {
  if (!/^(|0|false)$/i.test(process.env.DOWSER_NO_KEYRING ?? ''))
    throw new KeyringError('DOWSER_NO_KEYRING is set');
  if (lastAddress && isAlive(lastAddress)) process.env.DBUS_SESSION_BUS_ADDRESS ||= lastAddress;
  findSessionBus();
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to choose, the library falls back to the kernel's keyring, which forgets at a reboot.
    return await work(new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } }));
  } catch (error) {
    const { message } = error as Error;
    throw new KeyringError(
      /DBUS_SESSION_BUS_ADDRESS|autolaunch/.test(message) ? 'there is no session bus' : message,
    );
  }
}

/** Only a local socket will do: another kind of address can start a program, or reach another computer. */
function isAlive(address: string): boolean {
  const [, kind, path] = /^unix:(path|abstract)=([^,;]+)(?:,guid=\w+)?$/.exec(address) ?? [];
  return kind === 'abstract' || (kind === 'path' && existsSync(decodeURIComponent(path)));
}

/** `lastAddress` is tried when the environment names no bus. */
export function readSecret(account: string, lastAddress?: string): Promise<string | null> {
  return withEntry(account, async (entry) => (await entry.getPassword()) ?? null, lastAddress);
}

export function saveSecret(account: string, secret: string): Promise<void> {
  return withEntry(account, (entry) => entry.setPassword(secret));
}
