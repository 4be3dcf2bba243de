import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of `src/`, from the lowest layer to the highest. Each may import only from those before it. */
const LAYERS =
  `math machine market surface quotes analytics export curves models network pricing paths vix calibration marks
  timeline dynamics products book backtest live library training methods cli app`.split(/\s+/);
const CORE = LAYERS.filter((folder) => !['training', 'cli', 'app'].includes(folder));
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

/** `depth` counts the folders between `src/` and a file, so that `../quotes/` is known from a subfolder of that name. */
const rulesFor = (folder, depth) => ({
  files: [`src/${folder}/${'*/'.repeat(depth - 1)}*`],
  ignores: ['**/*.test.*'],
  rules: {
    'no-restricted-globals': ['error', 'window', 'document', 'localStorage', 'process'],
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { group: OUTSIDE_CORE, message: 'The core runs anywhere: no React, Plotly or Node modules.' },
          {
            regex: `^(\\.\\./){${depth}}(${LAYERS.slice(LAYERS.indexOf(folder) + 1).join('|')})/`,
            message: `${folder} may import only from the layers below it.`,
          },
        ],
      },
    ],
  },
});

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
  CORE.flatMap((folder) => [1, 2, 3].map((depth) => rulesFor(folder, depth))),
);
