import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { flagMessages } from '../../calibration/report/flag-messages';
import { counted } from '../format';
import { selectMisfits, selectStepSpans } from '../state/selectors';
import { useStore } from '../state/store';
import { selectFit, selectMarksFault } from '../state/snapshot';

/** What a user should know before trusting the fit, in plain words. */
export function Flags(): ReactElement | undefined {
  const fit = useStore(selectFit);
  const outdated = useStore((state) => state.workspace.fitStatus === 'outdated');
  const unpriced = useStore((state) => selectMisfits(state)?.total.counts.unpriced ?? 0);
  const marksFault = useStore(selectMarksFault);
  const spans = useStore(selectStepSpans);
  const messages = [
    ...(marksFault ? [`There are no marks: ${marksFault}`] : []),
    ...(outdated ? ['These parameters have not been calibrated to the quotes as they now stand.'] : []),
    ...(fit ? flagMessages(fit, spans) : []),
    ...(unpriced > 0 && unpriced !== fit?.quotes.leftOut
      ? [
          `At these values the model gives no vol for ${counted(unpriced, 'quote')} outside the network’s domain. The fit error counts each as missed by its whole vol.`,
        ]
      : []),
  ];
  if (messages.length === 0) return undefined;
  return (
    <ul className="flags" aria-label="Flags">
      {messages.map((message) => (
        <li key={message}>
          <TriangleAlert size={13} aria-hidden />
          {message}
        </li>
      ))}
    </ul>
  );
}
