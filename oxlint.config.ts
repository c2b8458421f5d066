import { defineConfig, type OxlintOverride } from 'oxlint'

/** What each layer under src/ may import. These are pure: no files, database, Electron or DOM. */
const PURE: Record<string, string[]> = {
  common: [],
  parallel: ['common'],
  geometry: ['common'],
  layers: ['common', 'geometry'],
  boreholes: ['common', 'geometry'],
  learn: ['common', 'parallel'],
  geostatistics: ['common', 'parallel', 'geometry'],
  example: ['common', 'geometry', 'boreholes'],
  faults: ['common', 'parallel', 'geometry', 'learn', 'geostatistics', 'layers', 'boreholes'],
  model: ['common', 'parallel', 'geometry', 'learn', 'geostatistics', 'layers', 'boreholes', 'faults'],
  drawing: ['common', 'geometry', 'layers', 'boreholes', 'faults', 'model'],
}

/** Each of these may import the pure layers, and those before it. */
const OUTER = ['threads', 'formats', 'project', 'importing', 'views', 'exporting', 'commands', 'server', 'cli']

const INWARD: Record<string, string[]> = {
  ...PURE,
  ...Object.fromEntries(OUTER.map((layer, at) => [layer, [...Object.keys(PURE), ...OUTER.slice(0, at)]])),
}

const NO_HOST = { regex: '^(node:|better-sqlite3|electron|react)', message: 'This layer is pure.' }

function importRules(layer: string): OxlintOverride[] {
  const outward = [...Object.keys(INWARD), 'renderer', 'electron'].filter(
    (other) => other !== layer && !INWARD[layer].includes(other),
  )
  // A subfolder may share its name with a layer, so each depth has a rule of its own.
  return [1, 2, 3, 4].map((depth) => {
    const regex = `^(\\.\\./){${depth},}(${outward.join('|')})/`
    const patterns = [{ regex, message: 'Imports point inward only.' }, ...(layer in PURE ? [NO_HOST] : [])]
    const files = [`src/${layer}/${'*/'.repeat(depth - 1)}*`]
    return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } }
  })
}

const THROUGH_COMMANDS = {
  regex: '^node:|/src/(project/|formats/|server/|cli/|commands/(execute|table))',
  allowTypeImports: true,
  message: 'The renderer reaches the project through commands only.',
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  rules: {
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'react/rules-of-hooks': 'error',
    'react/no-danger': 'error',
    'import/no-cycle': 'error',
    'unicorn/prefer-node-protocol': 'error',
    'prefer-const': 'error',
    eqeqeq: 'error',
    'max-lines': ['error', { max: 320 }],
  },
  overrides: [
    ...Object.keys(INWARD).flatMap(importRules),
    { files: ['renderer/**'], rules: { 'no-restricted-imports': ['error', { patterns: [THROUGH_COMMANDS] }] } },
    {
      files: ['test/**'],
      rules: { 'typescript/explicit-function-return-type': 'off', 'typescript/no-non-null-assertion': 'off' },
    },
  ],
})
