import { memo, type ReactElement } from 'react';
import { Select } from '../controls/choices';
import { expiryLabel } from '../format';
import { focusExpiry } from '../state/actions';
import { selectShownMarket, selectFocus } from '../state/selectors';
import { useStore } from '../state/store';

interface Props {
  /** Shown in place of the expiry in focus, while something else stands in for it. */
  readonly other?: string;
  readonly onChange?: () => void;
}

export const ExpiryChooser = memo(function ExpiryChooser({ other, onChange }: Props): ReactElement {
  const { slices } = useStore(selectShownMarket);
  const focus = useStore(selectFocus);
  const choices = { ...Object.fromEntries(slices.map(expiryLabel).entries()), ...(other && { other }) };
  const choose = (index: string): void => {
    focusExpiry(Number(index));
    onChange?.();
  };
  return <Select<string> label="Expiry" value={other ? 'other' : String(focus)} choices={choices} onChange={choose} />;
});
