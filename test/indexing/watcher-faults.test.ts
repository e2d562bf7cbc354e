import { sep } from 'node:path';
import { expect, test, vi } from 'vitest';
import { eventually, holding, watchedVault } from './support.ts';

const { subscribe } = vi.hoisted(() => ({ subscribe: vi.fn() }));
vi.mock('@parcel/watcher', () => ({ subscribe }));

const ON_THIS_THREAD = { indexThread: false };
const tell = (error, events = []) => subscribe.mock.lastCall[1](error, events);

test('a watcher that fails is replaced, and one that cannot start shows in status', async () => {
  subscribe.mockReset().mockResolvedValue({ unsubscribe: async () => {} });
  const vault = await watchedVault({}, ON_THIS_THREAD);
  const unwatched = async () => (await vault.engine.status()).folders[0].unwatched;
  expect(await unwatched()).toBeNull();

  // Below a drive's root, Windows gives a path two separators.
  vault.write({ 'a.md': 'walrus' });
  tell(null, [{ type: 'create', path: `${vault.notes}${sep}${sep}a.md` }]);
  await eventually(() => holding(vault, 'walrus')).toEqual(['a.md']);

  subscribe.mockRejectedValue(new Error('inotify_add_watch failed: No space left on device'));
  vault.write({ 'b.md': 'heron' });
  tell(new Error('Events were dropped'));
  await eventually(() => holding(vault, 'heron')).toEqual(['b.md']);
  await eventually(unwatched).toMatch(/max_user_watches/);
  expect(subscribe).toHaveBeenCalledTimes(2);
  expect((await vault.engine.status()).problems.map(({ kind }) => kind)).toContain('unwatched-folder');
});
