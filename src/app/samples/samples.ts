import type { Setting } from '../../models/setting';

/** A made-up market: a model at these values, with noise and spreads. */
export interface Sample extends Setting {
  readonly label: string;
  readonly description: string;
  readonly spot: number;
  /** The bid-ask spread at the money, as a share of the vol. */
  readonly spread: number;
  /** The least step of a price, as a share of the spot. It sets the wings' spreads, and how far out options are bid. */
  readonly tick: number;
  /** Whether it has VIX options too. */
  readonly hasVix?: boolean;
}

const model = 'bergomi2f+jumps';
const INDEX = { model, spot: 5000, spread: 0.012, tick: 1e-5 };
const CALM = { kappa1: 110, eta1: 17, rho1: -0.35, kappa2: 2, eta2: 3, rho2: -0.85, rho12: 0.3, mix: 0.1, ratio: 0.35 };
const RARE_CRASHES = { downRate: 0.04, downSize: 0.28, upRate: 0.1, upSize: 0.025 };

export const SAMPLES = {
  calm: {
    ...INDEX,
    label: 'Calm index',
    description: 'Vols rise from 11% to 17%, with a steep put skew.',
    params: { ...CALM, ...RARE_CRASHES },
    curve: { kind: 'parametric', beta0: 0.046, beta1: -0.031, beta2: 0.012, tau1: 0.6, tau2: 0.08 },
  },
  crisis: {
    ...INDEX,
    label: 'Crisis',
    description: 'Vols fall from 70% at the front, with wide spreads.',
    spot: 2400,
    spread: 0.04,
    tick: 4e-5,
    params: {
      ...CALM,
      kappa1: 20,
      eta1: 4.5,
      rho1: -0.85,
      eta2: 2.5,
      rho2: -0.9,
      rho12: 0.85,
      downRate: 1.5,
      downSize: 0.12,
      upRate: 2,
      upSize: 0.05,
    },
    curve: { kind: 'parametric', beta0: 0.12, beta1: 0.42, beta2: 0, tau1: 0.3, tau2: 0.05 },
  },
  humped: {
    ...INDEX,
    label: 'Humped curve',
    description: 'An election some three months ahead lifts the middle.',
    params: { ...CALM, kappa1: 70, eta1: 14, rho1: -0.55, eta2: 2.3, ...RARE_CRASHES },
    curve: { kind: 'parametric', beta0: 0.05, beta1: -0.025, beta2: 0.09, tau1: 0.3, tau2: 0.25 },
  },
  joint: {
    ...INDEX,
    label: 'Index and VIX',
    description: 'A calm index with its VIX futures and options, fitted together.',
    hasVix: true,
    model: 'pdv+jumps',
    params: {
      base: 0.3,
      trend: -0.15,
      activity: 0.6,
      rally: 0.016,
      trendFast: 66,
      trendSlow: 3,
      trendShare: 0.45,
      activityFast: 18,
      activitySlow: 2.3,
      activityShare: 0.16,
      fastStart: 1.5,
      slowStart: 2.6,
      ...RARE_CRASHES,
    },
    curve: { kind: 'parametric', beta0: 0.07, beta1: -0.05, beta2: 0.008, tau1: 0.5, tau2: 0.08 },
  },
  earnings: {
    model,
    label: 'Earnings',
    description: 'A stock whose results move it by 7% on 29 January.',
    spot: 180,
    spread: 0.02,
    tick: 5e-5,
    params: {
      ...CALM,
      kappa1: 40,
      eta1: 6,
      rho1: -0.4,
      eta2: 1.5,
      rho2: -0.5,
      downRate: 0.3,
      downSize: 0.12,
      upRate: 0.3,
      upSize: 0.08,
    },
    curve: {
      kind: 'adjusted',
      beta0: 0.12,
      beta1: -0.02,
      beta2: 0,
      tau1: 0.3,
      tau2: 0.05,
      times: [25 / 365, 26 / 365, 1],
      factors: [1, 19, 1],
    },
  },
  crypto: {
    model,
    label: 'Crypto-like',
    description: 'Vols near 60%, with calls bid above puts.',
    spot: 60000,
    spread: 0.025,
    tick: 1e-4,
    params: {
      ...CALM,
      kappa1: 90,
      eta1: 12,
      rho1: -0.1,
      eta2: 1.6,
      rho2: -0.05,
      downRate: 1,
      downSize: 0.1,
      upRate: 1.2,
      upSize: 0.17,
    },
    curve: { kind: 'parametric', beta0: 0.42, beta1: -0.16, beta2: 0.08, tau1: 0.35, tau2: 0.06 },
  },
} satisfies Record<string, Sample>;

export const HISTORY_SAMPLE = {
  label: 'Half a year',
  description: 'An index day by day, for History, hedges and back-tests.',
};

export const SAMPLE_LIST = { ...SAMPLES, history: HISTORY_SAMPLE };

export type SampleId = keyof typeof SAMPLE_LIST;
