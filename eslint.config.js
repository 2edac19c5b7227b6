import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of `src`, from the bottom up. A folder imports only from earlier rows. */
const LAYERS = [
  ['numeric', 'pareto'],
  ['problem'],
  ['run'],
  ['models'],
  ['evaluators', 'proposers'],
  ['search'],
  ['formats'],
  ['storage'],
  ['worker', 'cli', 'library'],
  ['ui'],
];
const HOSTS = ['storage', 'worker', 'cli', 'ui'];
const TESTS = ['**/*.test.ts', 'src/test-support/**', 'e2e/**'];

const layering = LAYERS.flatMap((row, level) =>
  row.map((folder) => {
    const forbidden = LAYERS.slice(level)
      .flat()
      .filter((other) => other !== folder);
    const portable = !HOSTS.includes(folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(${[...forbidden, 'e2e', 'bench'].join('|')})/`,
        message: `${folder} may import only from the layers below it.`,
      },
      ...(portable ? [{ regex: '^(node:|react)', message: `${folder} runs in the page and in Node.` }] : []),
    ];
    const hostGlobals = ['window', 'document', 'localStorage', 'indexedDB', 'Worker', 'process', 'Buffer'];
    return {
      files: [`src/${folder}/**`],
      ignores: [...TESTS, '**/*.css'],
      rules: {
        'no-restricted-imports': ['error', { patterns }],
        'no-restricted-globals': ['error', ...(portable ? hostGlobals : [])],
      },
    };
  }),
);

const ROUNDING = 'Engines round this differently, so one seed would give two runs. Use src/numeric.';
const INEXACT = 'exp expm1 log log1p log2 log10 pow cbrt hypot sin cos tan atan atan2 sinh cosh tanh asinh';

export default typescript.config(
  { ignores: ['dist', '**/*.d.ts', 'test-results', 'playwright-report', '.cache'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, '*.config.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowBoolean: true },
      ],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['**/*.test.ts', 'src/test-support/**', 'e2e/**/*.ts', '*.config.ts'],
    extends: [typescript.configs.recommended],
  },
  { files: ['src/ui/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  ...layering,
  {
    // Array indexes in numeric loops are in range by construction.
    files: ['src/{numeric,pareto}/**', 'src/searches/pareto/proposers/builtin/**', 'bench/**/*.ts'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  {
    files: ['src/{numeric,pareto,problem,run,analysis,engine,searches}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT.split(' ').map((property) => ({ object: 'Math', property, message: ROUNDING })),
        { object: 'Math', property: 'random', message: 'Randomness derives from the seed.' },
      ],
      'no-restricted-syntax': ['error', { selector: 'BinaryExpression[operator="**"]', message: ROUNDING }],
    },
  },
);
