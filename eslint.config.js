import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const BASE = ['math', 'market', 'surface'];
const PRICERS = [...BASE, 'curves', 'models', 'network', 'pricing'];
/** The folders of the core, each with the others that it may import. */
const CORE = {
  math: [],
  market: ['math'],
  surface: ['math', 'market'],
  quotes: BASE,
  curves: ['math'],
  models: [...BASE, 'curves'],
  network: [...BASE, 'curves', 'models'],
  pricing: PRICERS,
  calibration: [...PRICERS, 'paths', 'vix'],
  marks: [...PRICERS, 'calibration'],
  analytics: BASE,
  paths: [...BASE, 'curves', 'models'],
  vix: [...BASE, 'curves', 'models', 'paths', 'analytics'],
  products: [...BASE, 'curves', 'models', 'paths', 'analytics', 'vix'],
  book: [...PRICERS, 'quotes', 'paths', 'analytics', 'vix', 'products', 'marks', 'timeline'],
  export: [...BASE, 'analytics'],
  timeline: [...PRICERS, 'quotes', 'calibration', 'marks', 'analytics', 'vix'],
  history: [...PRICERS, 'quotes', 'calibration', 'marks', 'analytics', 'timeline'],
  library: [
    ...PRICERS,
    'quotes',
    'calibration',
    'marks',
    'analytics',
    'paths',
    'vix',
    'products',
    'book',
    'export',
    'timeline',
    'history',
  ],
  methods: [...PRICERS, 'calibration', 'analytics', 'paths', 'training'],
};
const FOLDERS = [...Object.keys(CORE), 'training', 'cli', 'app'];
const OUTSIDE_CORE = [
  'react',
  'react-dom',
  'react-dom/*',
  'zustand',
  'zustand/*',
  'plotly.js',
  'plotly.js/*',
  'node:*',
];

const layers = Object.entries(CORE).map(([folder, allowed]) => ({
  files: [`src/${folder}/**`],
  ignores: ['**/*.test.*'],
  rules: {
    'no-restricted-globals': ['error', 'window', 'document', 'localStorage', 'process'],
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { group: OUTSIDE_CORE, message: 'The core runs anywhere: no React, Plotly or Node modules.' },
          {
            regex: `^(\\.\\./)+(${FOLDERS.filter((other) => other !== folder && !allowed.includes(other)).join('|')})/`,
            message: `${folder} may import only: ${allowed.join(', ') || 'nothing'}.`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.training', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.*'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  { files: ['src/app/**'], ...reactHooks.configs.flat.recommended },
  layers,
);
