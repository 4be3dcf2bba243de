import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { Segmented, Select } from '../../controls/choices';
import { Panel } from '../../controls/Panel';
import { Table } from '../../controls/Table';
import { counted, expiryLabel } from '../../format';
import { useSettled } from '../../state/hooks';
import {
  selectShownMarket,
  selectFrame,
  selectMadeMarksFrame,
  selectIncluded,
  selectVixAlone,
} from '../../state/selectors';
import { useStore } from '../../state/store';
import type { ShownMarket } from '../../workspace/shown-market';
import { ArbitragePanels } from '../checks/ArbitragePanels';
import { AGAINST_MARKS, AGAINST_MODEL } from './columns';
import { markIs, rowsOf, unmet } from './rows';
import { selectSnapshot } from '../../state/snapshot';
import { selectMarksQuoted, selectModelQuoted } from '../../state/quoted';

const SIDES = { all: 'All', rich: 'Rich', cheap: 'Cheap' };
const WITHOUT_BOOK = AGAINST_MARKS.filter(({ title }) => title !== 'Book');
const USES = { used: 'In use', unused: 'Excluded', all: 'Both' };

function RichAndCheap({ pages }: { pages: ReactNode }): ReactElement {
  const shownMarket = useStore(selectShownMarket);
  // A what-if says nothing about a quote, so these are the marks as they were made.
  const marks = useStore(selectMadeMarksFrame);
  const model = useSettled(selectFrame);
  const used = useStore(selectIncluded);
  const ofMarks = useStore(selectMarksQuoted);
  const ofModel = useStore(selectModelQuoted);
  const hasModel = !useStore(selectVixAlone);
  const { name, notes: own, vix } = useStore(selectSnapshot);
  const notes = [...own, ...(vix?.notes ?? []).map((note) => `VIX: ${note}`)];
  const [side, setSide] = useState<keyof typeof SIDES>('all');
  const [use, setUse] = useState<keyof typeof USES>('used');
  const [chosen, setChosen] = useState<{ shownMarket: ShownMarket; expiry: string }>();
  const expiry = chosen?.shownMarket === shownMarket ? chosen.expiry : 'all';

  const rows = useMemo(
    () =>
      rowsOf(shownMarket, marks, model?.shownMarket === shownMarket ? model : undefined, {
        marks: ofMarks,
        model: ofModel,
      }).filter(
        ({ slice, index }) =>
          (expiry === 'all' || expiry === `at ${slice}`) && use !== (used[slice][index] ? 'unused' : 'used'),
      ),
    [shownMarket, marks, model, used, use, expiry, ofMarks, ofModel],
  );
  const missed = useMemo(() => (marks ? unmet(rows, marks) : []), [rows, marks]);
  const compared = useMemo(() => rows.filter((row) => side === 'all' || markIs(row) === side), [rows, side]);
  const expiries = Object.fromEntries([
    ['all', 'All expiries'],
    ...shownMarket.slices.map((slice, i) => [`at ${i}`, expiryLabel(slice)]),
  ]);
  return (
    <div className="view quotes-view">
      <div className="filters">
        {pages}
        <Select
          label="Expiries shown"
          value={expiry}
          choices={expiries}
          onChange={(expiry) => setChosen({ shownMarket, expiry })}
        />
        <Segmented label="Quotes shown" value={use} choices={USES} onChange={setUse} />
      </div>
      <Panel
        title="Quotes that the marks cannot meet"
        className="unmet"
        detail={
          missed.length > 0 &&
          `${counted(missed.length, 'quote')}. A rich one is bid above its mark, and a cheap one offered below it.`
        }
      >
        {missed.length > 0 ? (
          <Table
            label="Quotes against the marks"
            columns={hasModel ? AGAINST_MARKS : WITHOUT_BOOK}
            rows={missed}
            sortedBy="Edge, premium"
          />
        ) : (
          <p className="footnote">{marks ? 'None: the marks meet all these quotes.' : 'There are no marks.'}</p>
        )}
      </Panel>
      {hasModel && (
        <Panel
          title="The marks against the model"
          className="compared"
          detail={`${counted(compared.length, 'quote')}. Most gaps are the model’s own limits, and no reason to trade.`}
          tools={<Segmented label="Show" value={side} choices={SIDES} onChange={setSide} />}
        >
          <Table label="Marks against the model" columns={AGAINST_MODEL} rows={compared} sortedBy="Gap, premium" />
        </Panel>
      )}
      {notes.length > 0 && (
        <Panel title="About these quotes" detail={name}>
          <ul className="notes" tabIndex={0}>
            {notes.map((note, i) => (
              <li key={i}>{note}</li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}

const PAGES = { rich: 'Rich and cheap', arbitrage: 'Arbitrage' };

export default function QuotesView(): ReactElement {
  const [page, setPage] = useState<keyof typeof PAGES>('rich');
  // No calendar spread joins the VIX's expiries.
  const pages = !useStore(selectVixAlone) && (
    <Segmented label="Quotes page" value={page} choices={PAGES} onChange={setPage} />
  );
  if (page === 'rich' || !pages) return <RichAndCheap pages={pages} />;
  return (
    <div className="view quotes-view">
      <div className="filters">{pages}</div>
      <ArbitragePanels />
    </div>
  );
}
