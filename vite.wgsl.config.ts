import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import type { Plugin } from 'vite';

const SUFFIX = '?wgsl';
/** The one form of a kernel's loop over its paths, and the form in which a GPU's threads share them. */
const OVER_PATHS = 'let at: usize = 0; at < bytes; at += 16';
const OVER_THREADS = 'var at_ = firstPath; at_ < bytes_; at_ += pathStride';
const ASSIGNMENTS = ['=', '+=', '-=', '*='];
const OPERATORS = ['+', '-', '*', '/', '<', '<=', '>', '>='];

function refuse(node: ts.Node, reason: string): never {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  throw new Error(`${file.fileName}:${line + 1}: "${node.getText().split('\n')[0]}" cannot run on a GPU: ${reason}`);
}

const partsOf = (loop: ts.ForStatement): (ts.Node | undefined)[] => [
  loop.initializer,
  loop.condition,
  loop.incrementor,
];
const isOverPaths = (node: ts.Node): boolean =>
  ts.isForStatement(node) &&
  ts.isFunctionDeclaration(node.parent.parent) &&
  partsOf(node)
    .map((part) => part?.getText())
    .join('; ') === OVER_PATHS;
const list = (nodes: readonly ts.Node[]): string => nodes.map(translate).join(', ');
const block = (node: ts.Statement): string => (ts.isBlock(node) ? translate(node) : `{ ${translate(node)} }`);

/** Each thread has paths of its own, so it may touch only their entries, and change only the loop's own variables. */
function checkThreads(node: ts.Node): void {
  const loop = ts.findAncestor(node, isOverPaths) as ts.ForStatement | undefined;
  const owner = ts.findAncestor(node, ts.isFunctionDeclaration);
  if (ts.isCallExpression(node) && /^v128\.(load|store)$/.test(node.expression.getText())) {
    if (!loop) refuse(node, `paths are read and written only within for (${OVER_PATHS})`);
    if (!/^\w+ \+ at$/.test(node.arguments[0].getText())) refuse(node, 'a path’s address is its array’s plus at');
  }
  if (
    ts.isCallExpression(node) &&
    node.expression.getText() === 'store' &&
    owner?.parameters[0]?.name.getText() === 'bytes'
  )
    refuse(node, 'every thread would write it');
  const isAssignment = ts.isBinaryExpression(node) && ASSIGNMENTS.includes(node.operatorToken.getText());
  const changed = isAssignment ? node.left : ts.isPostfixUnaryExpression(node) && node.operand;
  if (loop && changed && !new RegExp(`\\blet ${changed.getText()}\\b`).test(loop.statement.getText()))
    refuse(node, 'it would carry a value from one path to the next');
  if (ts.isIdentifier(node) && node.text === 'bytes' && !ts.isParameter(node.parent))
    refuse(node.parent, `a loop over paths must read for (${OVER_PATHS})`);
}

/** Each name gains an underscore, which keeps it clear of WGSL's reserved words, and `f32x4.add` becomes `f32x4_add`. */
function translate(node: ts.Node): string {
  checkThreads(node);
  if (ts.isIdentifier(node)) return `${node.text}_`;
  if (ts.isNumericLiteral(node)) return node.getText();
  if (ts.isTypeReferenceNode(node)) return translate(node.typeName);
  if (ts.isPropertyAccessExpression(node) && /^(v128|f32x4|Math)\.\w+$/.test(node.getText()))
    return node.getText().replace('.', '_');
  if (ts.isAsExpression(node)) return `${translate(node.type)}(${translate(node.expression)})`;
  if (ts.isCallExpression(node)) return `${translate(node.expression)}(${list(node.arguments)})`;
  if (ts.isParenthesizedExpression(node)) return `(${translate(node.expression)})`;
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
    return `-${translate(node.operand)}`;
  if (ts.isPostfixUnaryExpression(node) && node.operator === ts.SyntaxKind.PlusPlusToken)
    return `${translate(node.operand)}++`;
  if (ts.isBinaryExpression(node) && [...OPERATORS, ...ASSIGNMENTS].includes(node.operatorToken.getText())) {
    if (/^\d+ \/ \d+$/.test(node.getText())) refuse(node, 'it would be rounded to a whole number');
    return `${translate(node.left)} ${node.operatorToken.getText()} ${translate(node.right)}`;
  }
  if (ts.isBlock(node)) return `{\n${node.statements.map(translate).join('\n')}\n}`;
  if (ts.isExpressionStatement(node)) return `${translate(node.expression)};`;
  if (ts.isReturnStatement(node) && node.expression) return `return ${translate(node.expression)};`;
  if (ts.isIfStatement(node) && !node.elseStatement)
    return `if ${translate(node.expression)} ${block(node.thenStatement)}`;
  if (ts.isVariableStatement(node)) return `${translate(node.declarationList)};`;
  if (ts.isVariableDeclarationList(node) && node.declarations.length === 1) {
    const [{ name, type, initializer = refuse(node, 'it has no value') }] = node.declarations;
    const isConstant = node.flags & ts.NodeFlags.Const;
    const keyword = !isConstant ? 'var' : ts.isSourceFile(node.parent.parent) ? 'const' : 'let';
    return `${keyword} ${translate(name)}${type ? `: ${translate(type)}` : ''} = ${translate(initializer)}`;
  }
  if (ts.isForStatement(node)) {
    const parts = (): string[] =>
      partsOf(node).map((part) => translate(part ?? refuse(node, 'its header lacks a part')));
    return `for (${isOverPaths(node) ? OVER_THREADS : parts().join('; ')}) ${block(node.statement)}`;
  }
  if (ts.isParameter(node) && node.type && !node.initializer) return `${translate(node.name)}: ${translate(node.type)}`;
  if (ts.isFunctionDeclaration(node) && node.name && node.type && node.body) {
    const result = node.type.kind === ts.SyntaxKind.VoidKeyword ? '' : `-> ${translate(node.type)} `;
    return `fn ${translate(node.name)}(${list(node.parameters)}) ${result}${translate(node.body)}`;
  }
  return refuse(node, `the translator does not know this ${ts.SyntaxKind[node.kind]}`);
}

/** One file's WGSL, and the modules that it imports. It leaves out what is tagged `@processor`, and throws at anything unknown. */
export function toWgsl(file: string, text: string): { code: string; imports: string[] } {
  const imports: string[] = [];
  let code = '';
  for (const statement of ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).statements) {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
      imports.push((statement.moduleSpecifier as ts.StringLiteral).text);
    else if (!ts.getJSDocTags(statement).some((tag) => tag.tagName.text === 'processor'))
      code += `${translate(statement)}\n`;
  }
  return { code, imports };
}

/**
 * `import code from './file.ts?wgsl'` gives the AssemblyScript of that file and of its imports as WGSL, with one number
 * in place of each vector. The importer defines the types and instructions.
 */
export const kernelsAsWgsl = (): Plugin => ({
  name: 'wgsl',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const files = new Set([resolve(id.slice(0, -SUFFIX.length))]);
    let whole = '';
    for (const file of files) {
      this.addWatchFile(file);
      const { code, imports } = toWgsl(file, readFileSync(file, 'utf8'));
      for (const name of imports) files.add(resolve(dirname(file), `${name}.ts`));
      whole += code;
    }
    return `export default ${JSON.stringify(whole)};`;
  },
});
