import { expect, test } from 'vitest';
import { withValues } from '../../models/setting';
import { EMPTY_WORKSPACE, openSnapshot, withSnapshot } from '../workspace/workspace';
import { headOf, slidersAfter, withHead, withLiveQuotes } from './head';

function updateAt(minute, strikes = [90, 100, 110]) {
  const vols = new Float64Array(strikes.length).fill(0.2 + minute / 100);
  const slice = { T: 0.5, forward: 100, strikes: Float64Array.from(strikes), bid: vols, mid: vols, ask: vols };
  return { name: 'feed', notes: [], market: { slices: [slice], quoteTime: `2025-03-14T15:0${minute}-04:00` } };
}

const START = { ...EMPTY_WORKSPACE, timeline: [{ ...updateAt(0), live: { session: 0, serial: 0 } }] };
const advance = (workspace, minute, keeps, strikes?) =>
  withHead(workspace, headOf(workspace), updateAt(minute, strikes), minute, keeps);
const minutesOf = ({ timeline }) => timeline.map(({ market }) => +market.quoteTime[15]);

test('an update takes the place of the head unless that is kept, and the view follows only the head', () => {
  const workspace = advance(advance(advance(START, 1, true), 2, false), 3, true);
  expect([minutesOf(workspace), workspace.open]).toEqual([[0, 2, 3], 2]);
  expect(advance({ ...workspace, open: 1 }, 4, true).open).toBe(1);
});

test('a strike stays excluded through an update in which it is not quoted, until the user restores it', () => {
  const gone = advance(withSnapshot(START, { excluded: [[110]] }), 1, false, [90, 100]);
  expect(openSnapshot(gone).excluded).toEqual([[]]);
  const back = advance(gone, 2, false);
  expect(openSnapshot(back).excluded).toEqual([[110]]);
  expect(openSnapshot(advance(withSnapshot(back, { excluded: [[]] }), 3, false)).excluded).toBeUndefined();
});

test('undo takes back an exclusion, and keeps every quote that has come since', () => {
  const step = advance(START, 1, true);
  const present = advance(advance(withSnapshot(step, { excluded: [[90]] }), 2, false), 3, true);
  const undone = withLiveQuotes(step, present);
  expect([minutesOf(undone), undone.open, undone.fitStatus]).toEqual([[0, 2, 3], 2, 'due']);
  expect(openSnapshot(undone).excluded).toBeUndefined();
  expect(withLiveQuotes(EMPTY_WORKSPACE, present)).toBe(EMPTY_WORKSPACE);
});

test('the sliders follow the fit around a lock, and stay where the user has moved one', () => {
  const { setting } = START;
  const next = withValues(setting, { H: 0.2, nu: 0.5 });
  const moved = { ...withSnapshot(START, { fit: setting }), setting: withValues(setting, { H: 0.3 }) };
  expect(slidersAfter(moved, next)).toBe(moved.setting);
  expect(slidersAfter({ ...moved, locks: ['H'] }, next).params).toMatchObject({ H: 0.3, nu: 0.5 });
});
