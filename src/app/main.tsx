import { createRoot } from 'react-dom/client';
import { FEED_PATH } from '../live/wire';
import { App } from './App';
import { prepareReader } from './import/open-file';
import { followServer } from './live/following';
import { cacheSite } from './shell/offline';
import { onShortcut } from './shell/shortcuts';
import { startChecks } from './state/checks';
import { engine, tuneBackends, warmUp } from './state/engines';
import { startFitting } from './state/fitting';
import { cancelGesture, endGesture } from './state/undo';
import { startMarking } from './state/marking';
import { startPricing } from './state/pricing';
import { selectBusy } from './state/selectors';
import { startSession } from './state/session';
import { subscribe } from './state/store';
import './styles/index.css';

engine.start();
startMarking();
startFitting();
startPricing();
startChecks();
void startSession().then(() => (location.search === `?${FEED_PATH}` ? followServer() : undefined));

subscribe(
  (state) => state.theme,
  (theme) => (document.documentElement.dataset.theme = theme),
  { fireImmediately: true },
);
addEventListener('keydown', onShortcut);
// A drag ends here even if its control has gone meanwhile.
for (const type of ['pointerup', 'blur']) addEventListener(type, endGesture);
addEventListener('pointercancel', cancelGesture);

// Caching and tuning both take their time, so they wait until the first fit is on screen.
const stopWaiting = subscribe(selectBusy, () => {
  stopWaiting();
  prepareReader();
  warmUp().catch(() => {});
  // Without either, the app still works: online, and on WASM.
  setTimeout(() => Promise.allSettled([cacheSite(), tuneBackends()]), 1500);
});

createRoot(document.getElementById('app')!).render(<App />);
