import type { ReactElement } from 'react';
import type { QuoteOptions } from '../../quotes/options';
import { Select } from '../controls/choices';
import type { Problem } from './problem';

interface ChoiceProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly choices: Readonly<Record<string, string>>;
  /** Whether the file cannot be read without it. */
  readonly isWanted: boolean;
  readonly onChange: (value: string | undefined) => void;
}

/** One of a reader's settings, which the reader works out unless the user chooses. */
export function SettingChoice({ label, value = '', choices, isWanted, onChange }: ChoiceProps): ReactElement {
  return (
    <label className={isWanted ? 'wanted' : undefined}>
      <span>{label}</span>
      <Select
        label={label}
        value={value}
        choices={{ '': isWanted ? 'Choose one' : 'Automatic', ...choices }}
        onChange={(chosen) => onChange(chosen || undefined)}
      />
    </label>
  );
}

type Spelling = Pick<QuoteOptions, 'dateOrder' | 'decimalMark'>;

interface Props {
  readonly options: Spelling;
  readonly problem?: Problem;
  /** Otherwise each shows only once it is asked for. */
  readonly isAlwaysShown?: boolean;
  readonly onChange: (changes: Spelling) => void;
}

const SPELLINGS = [
  ['dateOrder', 'Dates', { dmy: 'Day first', mdy: 'Month first' }],
  ['decimalMark', 'Decimal mark', { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' }],
] as const;

/** How a file writes dates and numbers. */
export function Spellings({ options, problem, isAlwaysShown, onChange }: Props): ReactElement[] {
  return SPELLINGS.filter(([setting]) => isAlwaysShown || options[setting] || problem?.setting === setting).map(
    ([setting, label, choices]) => (
      <SettingChoice
        key={setting}
        label={label}
        value={options[setting]}
        choices={choices}
        isWanted={problem?.setting === setting}
        onChange={(value) => onChange({ [setting]: value })}
      />
    ),
  );
}
