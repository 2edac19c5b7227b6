import '../worker/no-eval';
import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { keepFocus } from './app/keep-focus';
import { keepOffline } from './app/offline';
import { ignoreRepeatedClicks } from './app/single-click';
import { guardDrafts } from './drafts/store';
import './app/tokens.css';
import './app/base.css';
import './controls/controls.css';

keepOffline();
ignoreRepeatedClicks();
keepFocus();
guardDrafts();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
