import type { View } from '../../src-main/contract/desktop.ts';

export const VIEW: View = location.search === '?bar' ? 'bar' : 'window';
