import {
  getLineInfo,
  parse,
  type Identifier,
  type ImportDeclaration,
  type Literal,
  type Program,
} from 'acorn';
import { messageOf } from '../../base/wording';
import { EvaluatorUnavailable } from '../evaluator';
import type { Module } from '../sandbox/protocol';
import { fileNamed } from './file-named';

/** A candidate's JavaScript as a script that ends with its exports. All that it declares at the top is among them. */
export function toModule({ file, text }: Module, files: readonly string[]): Module {
  if (!/\.[cm]?js$/i.test(file)) return { file, text: JSON.stringify(text) };
  const names = programOf(text, file).body.flatMap((node) => {
    const declaration = node.type === 'ExportNamedDeclaration' ? node.declaration : node;
    if (declaration?.type === 'VariableDeclaration')
      return declaration.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? id.name : []));
    const isNamed = declaration?.type === 'FunctionDeclaration' || declaration?.type === 'ClassDeclaration';
    return isNamed ? declaration.id.name : [];
  });
  const ending = `Object.assign(module.exports, { ${[...names, '...module.exports'].join(', ')} })`;
  return { file, text: `${toScript(text, files, file)}\n;${ending}` };
}

/**
 * The source as a plain script. Its exports become `module.exports`, it may import the given files, and every line
 * keeps its number.
 */
export function toScript(source: string, files: readonly string[] = [], subject = 'The evaluator'): string {
  let script = '';
  let copied = 0;
  const replace = (start: number, end: number, text: string): void => {
    script += source.slice(copied, start) + text + source.slice(start, end).replace(/[^\n]/g, '');
    copied = end;
  };
  const endings: string[] = [];
  for (const node of programOf(source, subject).body) {
    if (node.type === 'ImportDeclaration' && fileNamed(nameOf(node.source), files)) {
      replace(node.start, node.end, asRequire(node));
    } else if (node.type === 'ImportDeclaration' || ('source' in node && node.source)) {
      const { line } = getLineInfo(source, node.start);
      throw new EvaluatorUnavailable(`${subject} imports a module (line ${line}), but the sandbox has none.`);
    }
    if (node.type === 'ExportNamedDeclaration') {
      replace(node.start, node.declaration?.start ?? node.end, ';');
      for (const { exported, local } of node.specifiers)
        endings.push(exportAs(nameOf(exported), nameOf(local)));
    } else if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const name = declaration.type === 'FunctionDeclaration' ? declaration.id?.name : undefined;
      const keywords = /^export[^]*?default/.exec(source.slice(node.start, declaration.start))?.[0] ?? '';
      replace(node.start, node.start + keywords.length, name ? ';' : ';module.exports =');
      if (name) endings.push(exportAs('default', name));
      else replace(node.end, node.end, ';');
    }
  }
  return [script + source.slice(copied), ...endings].join('\n;');
}

function asRequire({ source, specifiers }: ImportDeclaration): string {
  const required = `require(${JSON.stringify(nameOf(source))})`;
  const declarations = specifiers.map((one) => {
    const member = one.type === 'ImportSpecifier' ? `[${JSON.stringify(nameOf(one.imported))}]` : '';
    return `const ${one.local.name} = ${required}${member};`;
  });
  return `;${required};${declarations.join('')}`;
}

function exportAs(exported: string, local: string): string {
  return `module.exports${exported === 'default' ? '' : `[${JSON.stringify(exported)}]`} = ${local}`;
}

function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

function programOf(source: string, subject: string): Program {
  try {
    return parse(source, { ecmaVersion: 'latest', allowImportExportEverywhere: true });
  } catch (error) {
    const cause = messageOf(error).replace(/\((\d+):\d+\)$/, '(line $1)');
    throw new EvaluatorUnavailable(`${subject} has a syntax error: ${cause}`);
  }
}
