/** The linter's rules on the structure of `src`, which docs/architecture.md explains. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The folders of `src`, from the bottom up. A folder imports only from earlier rows. */
const LAYERS = [
  ['base'],
  ['numeric', 'pareto'],
  ['config-files'],
  ['problem'],
  ['models'],
  ['run'],
  ['evaluators'],
  ['engine'],
  ['searches'],
  ['analysis'],
  ['formats'],
  ['storage'],
  ['worker', 'library', 'cli'],
  ['python', 'ui'],
];
const MOST_FILES_IN_A_FOLDER = 15;

const SOURCE = resolve(import.meta.dirname, '../src');
const inSource = (file) => relative(SOURCE, file).replaceAll('\\', '/');
const isTest = (path) => /\.test\.|^test-support\//.test(path);
const needsNode = (path) => /^node:|^(cli|python)\/|(^|\/)node\//.test(path);
const folderOf = (path) => path.split('/')[0];
const layerOf = (path) => LAYERS.findIndex((row) => row.includes(folderOf(path)));
const isPromptEvolution = (path) => /^(searches|formats|ui)\/prompt\//.test(path);
const mayNamePromptEvolution = (path) =>
  /^(formats\/|library\/prompt\/|searches\/table\.ts|ui\/searches\.tsx?$)/.test(path);

/** Why one file may not import another, or null if it may. Both paths start in `src`. */
function objectionToImport(from, to) {
  if (to.startsWith('../e2e/')) return 'Nothing in src imports from e2e. Use src/test-support.';
  if (isTest(from) || to.startsWith('../')) return null;
  if (isTest(to)) return 'Only tests import from src/test-support.';
  if (needsNode(to) && !needsNode(from)) return 'Only cli, python and the folders named node may need Node.';
  if (to.startsWith('node:')) return null;
  if (folderOf(from) !== folderOf(to) && layerOf(to) >= layerOf(from))
    return `${folderOf(from)} may import only from the layers below it, and ${folderOf(to)} is not one.`;
  if (isPromptEvolution(to) && !isPromptEvolution(from) && !mayNamePromptEvolution(from))
    return 'Shared code reaches a search through the table of searches.';
  return null;
}

/** A text's imports of Node's modules and of our files, those of types and the dynamic ones included. */
function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (fileName.startsWith('node:')) return [{ target: fileName, pos }];
    if (!fileName.startsWith('.')) return [];
    const stem = resolve(dirname(file), fileName);
    const found = ['.ts', '.tsx', '.d.ts', '.js'].map((end) => stem + end).find(existsSync);
    return [{ target: inSource(found ?? stem), pos }];
  });
}

const known = new Map();

function targetsOf(path) {
  const file = join(SOURCE, path);
  if (!/\.tsx?$/.test(path) || !existsSync(file)) return [];
  const { mtimeMs } = statSync(file);
  if (known.get(path)?.mtimeMs !== mtimeMs) {
    const targets = importsIn(file, readFileSync(file, 'utf8')).map(({ target }) => target);
    known.set(path, { mtimeMs, targets });
  }
  return known.get(path).targets;
}

/** The shortest chain of imports from one file to another, or null. A cycle lies within one layer. */
function chainOfImports(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [path, chain] of chains) {
    if (path === to) return chain;
    if (layerOf(path) !== layerOf(to)) continue;
    for (const next of targetsOf(path)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return null;
}

/** A rule that reports each import for which `objection` gives a reason. */
function ruleOnImports(objection) {
  return {
    create: ({ filename, sourceCode, report }) => ({
      Program() {
        for (const { target, pos } of importsIn(filename, sourceCode.text)) {
          const message = objection(inSource(filename), target);
          if (message) report({ loc: sourceCode.getLocFromIndex(pos), message });
        }
      },
    }),
  };
}

export default {
  rules: {
    layers: ruleOnImports(objectionToImport),
    'no-cycle': ruleOnImports((from, to) => {
      const chain = chainOfImports(to, from);
      return chain && `These imports make a cycle: ${[from, ...chain].join(' → ')}.`;
    }),
    'folder-size': {
      create: ({ filename, report }) => ({
        Program(node) {
          const files = readdirSync(dirname(filename)).filter((name) =>
            /(?<!\.test)\.(tsx?|css)$/.test(name),
          );
          if (
            files.length > MOST_FILES_IN_A_FOLDER &&
            filename.endsWith(files.findLast((name) => !name.endsWith('.css')))
          )
            report({ node, message: `This folder holds ${files.length} source files. Split it by concept.` });
        },
      }),
    },
  },
};
