import type { ReactElement } from 'react';
import { type Column, Table } from '../controls/Table';
import { significant } from '../format';
import { useChecks } from '../state/checks';
import { selectStepSpans } from '../state/selectors';
import { useStore } from '../state/store';
import { mainParametersOf, valueOf } from '../../models/setting';
import { datedSymbol } from '../workspace/labels';

interface Row {
  readonly symbol: string;
  readonly low: number;
  readonly fit: number;
  readonly high: number;
}

const COLUMNS: Column<Row>[] = [
  { title: 'Parameter', text: true, cell: ({ symbol }) => symbol },
  { title: 'Low', cell: ({ low }) => significant(low) },
  { title: 'Fit', cell: ({ fit }) => significant(fit) },
  { title: 'High', cell: ({ high }) => significant(high) },
];

/** The table appears far below the button that asks for it. */
const reveal = (section: HTMLElement | null): void => void section?.scrollIntoView({ block: 'nearest' });

export function ParameterBands(): ReactElement | undefined {
  const { frame, bands } = useChecks();
  const spans = useStore(selectStepSpans);
  if (!frame || !bands) return undefined;
  const rows = mainParametersOf(frame.setting).map(({ name, symbol }) => ({
    symbol: datedSymbol({ name, symbol }, spans),
    fit: valueOf(frame.setting, name),
    ...bands.parameters[name],
  }));
  return (
    <section ref={reveal} className="side-table" aria-label="Error bands">
      <h2>What the quotes leave open</h2>
      <Table label="Parameter bands" columns={COLUMNS} rows={rows} />
      <p className="footnote">
        Each range holds the fit and 90% of refits with other weights and strike ranges, to vols drawn within the
        spreads.
      </p>
    </section>
  );
}
