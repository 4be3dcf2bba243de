import type { ReactElement, ReactNode } from 'react';
import type { Choice, CHOICES, QuoteOptions } from '../../quotes/options';
import { NumberField } from '../controls/NumberField';
import { DayChooser } from './DayChooser';
import { Dividends } from './Dividends';
import { onOtherDay } from './origin';
import type { Result } from './preview';
import type { Problem } from './problem';
import { SettingChoice, Spellings } from './Spellings';

interface Props {
  readonly options: QuoteOptions;
  readonly days?: readonly string[];
  readonly result?: Result;
  readonly problem?: Problem;
  readonly onChange: (changes: QuoteOptions) => void;
}

/** The settings whose choices come from the file. */
type NamedSetting = 'underlying' | 'callWord' | 'putWord';

const DELTAS: Record<Choice<'delta'>, string> = {
  forward: 'Forward',
  spot: 'Spot',
  'forward-adjusted': 'Forward, with premium',
  'spot-adjusted': 'Spot, with premium',
};

/** The reader's options. One that few files need shows only once it is asked for. */
export function Settings({ options, days = [], result, problem, onChange }: Props): ReactElement {
  const field = (setting: keyof QuoteOptions | undefined, label: string, control: ReactNode) => (
    <label className={setting && problem?.setting === setting ? 'wanted' : undefined}>
      <span>{label}</span>
      {control}
    </label>
  );
  const isNeeded = (setting: keyof QuoteOptions) => problem?.setting === setting || options[setting] !== undefined;
  const choicesFor = (setting: keyof QuoteOptions) => (problem?.setting === setting ? problem.choices : []);

  const choice = (setting: keyof typeof CHOICES | NamedSetting, label: string, choices: Record<string, string>) => (
    <SettingChoice
      label={label}
      value={options[setting]}
      choices={choices}
      isWanted={problem?.setting === setting}
      onChange={(value) => onChange({ [setting]: value })}
    />
  );

  const amount = (setting: 'rate' | 'dividendYield' | 'borrow' | 'spot' | 'forward', label: string, unit: number) => {
    const value = options[setting];
    return field(
      setting,
      label,
      <NumberField
        label={label}
        value={typeof value === 'number' ? value / unit : undefined}
        placeholder={problem?.setting === setting ? 'Needed' : 'Automatic'}
        onCommit={(typed) => onChange({ [setting]: typed * unit })}
        onClear={() => onChange({ [setting]: undefined })}
      />,
    );
  };

  const [date = '', time = ''] = (options.date ?? '').split('T');
  const quoteTime = result?.surface.quoteTime;
  const day = date || (result?.day ?? '');
  const suggested = choicesFor('date');

  const named = (setting: NamedSetting, label: string) => {
    const names = [options[setting] ?? [], choicesFor(setting)].flat();
    return isNeeded(setting) && choice(setting, label, Object.fromEntries(names.map((name) => [name, name])));
  };

  return (
    <section className="settings" aria-label="Settings">
      {days.length > 1
        ? field(
            'date',
            'Day in the file',
            <DayChooser days={days} day={day} onChange={(chosen) => onChange(onOtherDay(options, chosen))} />,
          )
        : field(
            'date',
            'Quote date',
            <input
              type="date"
              max="2099-12-31"
              value={options.date === undefined ? day : date}
              onChange={({ target }) => onChange({ date: target.value && `${target.value}${time && `T${time}`}` })}
              onBlur={() => options.date === '' && onChange({ date: undefined })}
            />,
          )}
      {suggested.length === 1 && (
        <button type="button" onClick={() => onChange({ date: suggested[0] })}>
          Use {suggested[0]}
        </button>
      )}
      {field(
        undefined,
        `Quote time${quoteTime ? ` (UTC${quoteTime.slice(16)})` : ''}`,
        <input
          type="time"
          disabled={!day}
          value={time || (quoteTime?.slice(11, 16) ?? '')}
          onChange={({ target }) => onChange({ date: `${day}${target.value && `T${target.value}`}` })}
        />,
      )}
      {isNeeded('expiry') &&
        field(
          'expiry',
          'Expiry',
          <input
            type="date"
            max="2099-12-31"
            value={options.expiry ?? ''}
            onChange={({ target }) => onChange({ expiry: target.value })}
          />,
        )}
      {named('underlying', 'Underlying')}
      {named('callWord', 'Word for a call')}
      {named('putWord', 'Word for a put')}
      <Spellings options={options} problem={problem} onChange={onChange} />
      {(isNeeded('volUnit') || result?.inVols) &&
        choice('volUnit', 'Vols are', { percent: 'Percent: 20', decimal: 'Decimals: 0.2' })}
      {(isNeeded('delta') || result?.byDelta) && (
        <>
          {choice('delta', 'Delta', DELTAS)}
          {choice('deltaSide', 'Bare deltas are', { call: "Calls'", put: "Puts'" })}
          {choice('atm', 'At the money is', { forward: 'The forward', 'delta-neutral': 'Delta-neutral' })}
        </>
      )}
      {choice('exercise', 'Exercise', { european: 'European', american: 'American' })}
      {amount('rate', 'Rate, %', 0.01)}
      {amount('dividendYield', 'Dividend yield, %', 0.01)}
      {amount('borrow', 'Borrow cost, %', 0.01)}
      {amount('spot', 'Spot', 1)}
      {amount('forward', 'Forward, all expiries', 1)}
      <Dividends given={options.dividends} market={result?.surface} onChange={(dividends) => onChange({ dividends })} />
    </section>
  );
}
