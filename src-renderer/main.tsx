import '@fontsource-variable/inter/opsz.css';
import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/popups.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { followBar } from './bar/handover.ts';
import { useLayout } from './layout/store.ts';
import { followLibrary } from './library/store.ts';
import { followRanking } from './ranking/store.ts';
import { followSearch } from './search/store.ts';
import { api, messageOf } from './shared/api.ts';
import { VIEW } from './shared/view.ts';
import { EmptyState } from './ui/EmptyState.tsx';

document.documentElement.dataset.platform = window.dowser.platform;
document.documentElement.dataset.view = VIEW;
const root = createRoot(document.getElementById('root')!);

try {
  const [settings, layout] = await Promise.all([api.settings(), api.layout()]);
  useLayout.setState(layout);
  followRanking(settings);
  followLibrary(settings);
  followSearch();
  followBar();
  root.render(<App />);
} catch (error) {
  root.render(<EmptyState title="Dowser cannot start">{messageOf(error)}</EmptyState>);
}
