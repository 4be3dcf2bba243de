import { type ComponentType, type KeyboardEvent, lazy, type ReactElement, Suspense } from 'react';
import { setSource } from '../state/actions';
import { type Tab, TABS } from '../state/preferences';
import { selectBusy, selectVixAlone } from '../state/selectors';
import { selectSourceKind } from '../state/source';
import { setState, useStore } from '../state/store';
import { SmilesView } from '../views/smiles/SmilesView';
import { Guard } from './Guard';
import { Introduction } from './Introduction';
import { Quality } from './Quality';
import { Segmented } from '../controls/choices';

const VIEWS: Record<Tab, { label: string; View: ComponentType }> = {
  smiles: { label: 'Smiles', View: SmilesView },
  quotes: { label: 'Quotes', View: lazy(() => import('../views/quotes/QuotesView')) },
  surface: { label: 'Surface', View: lazy(() => import('../views/surface/SurfaceView')) },
  compare: { label: 'Models', View: lazy(() => import('../views/compare/CompareView')) },
  book: { label: 'Book', View: lazy(() => import('../book/BookView')) },
  history: { label: 'History', View: lazy(() => import('../history/HistoryView')) },
  research: { label: 'Research', View: lazy(() => import('../methods/ResearchView')) },
};

const WITHOUT_MODEL: readonly Tab[] = ['smiles', 'quotes'];

/** Marks the page as busy until what it shows answers to the workspace. */
function Busy({ children }: { children: ReactElement[] }): ReactElement {
  return <main data-busy={useStore(selectBusy)}>{children}</main>;
}

function SourceChooser(): ReactElement {
  const source = useStore(selectSourceKind);
  return (
    <div className="source" title="Where prices, tenors, the density, local vol and exports come from">
      Prices from
      <Segmented
        label="Prices from"
        value={source}
        choices={{ marks: 'the marks', model: 'the model' }}
        onChange={setSource}
      />
    </div>
  );
}

export function Tabs(): ReactElement {
  const isVixAlone = useStore(selectVixAlone);
  const tabs = isVixAlone ? WITHOUT_MODEL : TABS;
  const tab = useStore((state) => (tabs.includes(state.tab) ? state.tab : tabs[0]));
  const { View } = VIEWS[tab];
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (tabs.indexOf(tab) + step) % tabs.length;
    setState({ tab: tabs[next] });
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <Busy>
      <Introduction />
      <div className="tab-bar">
        <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
          {tabs.map((name) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onClick={() => setState({ tab: name })}
            >
              {VIEWS[name].label}
            </button>
          ))}
        </div>
        {!isVixAlone && <SourceChooser />}
      </div>
      <Quality />
      <div role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Guard key={tab}>
          <Suspense>
            <View />
          </Suspense>
        </Guard>
      </div>
    </Busy>
  );
}
