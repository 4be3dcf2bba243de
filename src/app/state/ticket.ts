/** The option in the book's ticket. It outlives a visit to another tab, and is no part of the saved work. */
import { create } from 'zustand';
import type { Exercise, Side, Surface } from '../../market/surface';
import { focusExpiry } from './actions';
import { getState, setState, subscribe } from './store';
import { selectMarket } from './snapshot';

interface Ticket {
  readonly page: 'positions' | 'risk' | 'models';
  /** The product that is being entered, if not an option. */
  readonly exotic?: string;
  readonly type: Side;
  /** These two hold for the quotes that they were chosen for. */
  readonly strike?: { readonly value: number; readonly surface: Surface };
  readonly style?: { readonly value: Exercise; readonly surface: Surface };
  /** Typed in place of the expiry in focus, until another is chosen. */
  readonly days?: number;
}

export const useTicket = create<Ticket>(() => ({ page: 'positions', type: 'put' }));

export const dropTypedDays = (): void => useTicket.setState({ days: undefined });

subscribe((state) => state.focusT, dropTypedDays);
subscribe(selectMarket, dropTypedDays);

export function sendToTicket(slice: number, type: Side, strike: number): void {
  focusExpiry(slice);
  useTicket.setState({
    page: 'positions',
    exotic: undefined,
    type,
    strike: { value: strike, surface: selectMarket(getState()) },
    style: undefined,
    days: undefined,
  });
  setState({ tab: 'book' });
}
