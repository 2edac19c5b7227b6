import { getLineInfo, parse, type Identifier, type Literal, type Program } from 'acorn';
import { messageOf } from '../../base/wording';
import { EvaluatorUnavailable } from '../evaluator';

/** The source as a plain script. Its exports become `module.exports`, and every line keeps its number. */
export function toScript(source: string): string {
  let script = '';
  let copied = 0;
  const replace = (start: number, end: number, text: string): void => {
    script += source.slice(copied, start) + text + source.slice(start, end).replace(/[^\n]/g, '');
    copied = end;
  };
  const endings: string[] = [];
  for (const node of programOf(source).body) {
    if (node.type === 'ImportDeclaration' || ('source' in node && node.source)) {
      const { line } = getLineInfo(source, node.start);
      throw new EvaluatorUnavailable(
        `The evaluator imports a module (line ${line}), but the sandbox has none.`,
      );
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

function exportAs(exported: string, local: string): string {
  return `module.exports${exported === 'default' ? '' : `[${JSON.stringify(exported)}]`} = ${local}`;
}

function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

function programOf(source: string): Program {
  try {
    return parse(source, { ecmaVersion: 'latest', allowImportExportEverywhere: true });
  } catch (error) {
    const cause = messageOf(error).replace(/\((\d+):\d+\)$/, '(line $1)');
    throw new EvaluatorUnavailable(`The evaluator has a syntax error: ${cause}`);
  }
}
