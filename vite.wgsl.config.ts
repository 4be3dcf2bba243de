import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import type { Plugin } from 'vite';

const SUFFIX = '?wgsl';
/** A kernel's loop over its paths, which on a GPU the threads share. */
const OVER_PATHS = { test: 'at < bytes', header: 'var at_ = firstPath; at_ < bytes_; at_ += pathStride' };

const list = (nodes: readonly ts.Node[]): string => nodes.map(translate).join(', ');
const block = (node: ts.Statement): string => (ts.isBlock(node) ? translate(node) : `{ ${translate(node)} }`);

/** Each name gains an underscore, which keeps it clear of WGSL's reserved words, and `f32x4.add` becomes `f32x4_add`. */
function translate(node: ts.Node): string {
  if (ts.isIdentifier(node)) return `${node.text}_`;
  if (ts.isPropertyAccessExpression(node)) return node.getText().replace('.', '_');
  if (ts.isAsExpression(node)) return `${translate(node.type)}(${translate(node.expression)})`;
  if (ts.isCallExpression(node)) return `${translate(node.expression)}(${list(node.arguments)})`;
  if (ts.isIfStatement(node) && !node.elseStatement)
    return `if ${translate(node.expression)} ${block(node.thenStatement)}`;
  if (ts.isVariableStatement(node)) return `${translate(node.declarationList)};\n`;
  if (ts.isVariableDeclarationList(node)) {
    const keyword = ts.isSourceFile(node.parent.parent) ? 'const' : node.flags & ts.NodeFlags.Const ? 'let' : 'var';
    return `${keyword} ${list(node.declarations)}`;
  }
  if (ts.isForStatement(node)) {
    const parts = [node.initializer!, node.condition!, node.incrementor!];
    const header = parts[1].getText() === OVER_PATHS.test ? OVER_PATHS.header : parts.map(translate).join('; ');
    return `for (${header}) ${block(node.statement)}`;
  }
  if (ts.isFunctionDeclaration(node)) {
    const result = node.type!.kind === ts.SyntaxKind.VoidKeyword ? '' : `-> ${translate(node.type!)} `;
    return `fn ${translate(node.name!)}(${list(node.parameters)}) ${result}${translate(node.body!)}\n`;
  }
  return node.getChildCount() > 0 ? node.getChildren().map(translate).join(' ') : node.getText();
}

const isForProcessor = (node: ts.Node): boolean =>
  ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'processor');

/**
 * `import code from './file.ts?wgsl'` gives the AssemblyScript of that file and of its imports as WGSL, with one number
 * in place of each vector. It leaves out what is tagged `@processor`. The importer defines the types and instructions.
 */
export const kernelsAsWgsl = (): Plugin => ({
  name: 'wgsl',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const files = new Set([resolve(id.slice(0, -SUFFIX.length))]);
    let code = '';
    for (const file of files) {
      this.addWatchFile(file);
      const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
      for (const statement of statements) {
        if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
          files.add(resolve(dirname(file), `${(statement.moduleSpecifier as ts.StringLiteral).text}.ts`));
        else if (!isForProcessor(statement)) code += translate(statement);
      }
    }
    return `export default ${JSON.stringify(code)};`;
  },
});
