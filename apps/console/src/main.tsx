import './styles/theme.css';
import './styles/layout.css';
import './styles/parts.css';
import './styles/designs.css';
import './cases/cases.css';
import './claims/claims.css';
import './digest/digest.css';
import './propose/editor.css';
import { queries } from '@heldout/console-kit';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app';

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
