import * as vscode from 'vscode';
import type { Status } from './protocol';
import { documentSelector, type Server } from './server';

/** The languages that VS Code gives Heat's files by their names. Any other is somebody's choice. */
const guesses = ['yaml', 'plaintext', 'dotenv', 'properties'];

const blockHeader = String.raw`[|>][-+\d]*`;
const openKey = String.raw`[^\s#][^#]*:(\s+(${blockHeader}|&\S+))?`;
const lineOf = (content: string) => new RegExp(String.raw`^\s*(${content})(\s+#.*|\s*)$`);

/** VS Code reads configuration.json only when the language is first used, which is too late for the next Enter. */
const onEnterRules: vscode.OnEnterRule[] = [
  { beforeText: lineOf(`- ${openKey}`), action: { indentAction: vscode.IndentAction.Indent, appendText: '  ' } },
  { beforeText: lineOf(`${openKey}|- ${blockHeader}`), action: { indentAction: vscode.IndentAction.Indent } },
];

/** Gives a visible file the language Heat while the server says that it is Heat's. */
export function registerLanguage(server: Server): vscode.Disposable[] {
  // A document stays the same object when its language changes, and until it is closed.
  const changes = new WeakMap<vscode.TextDocument, { from: string; to: string }>();

  async function settle(document: vscode.TextDocument): Promise<void> {
    const { languageId } = document;
    const { from, to } = changes.get(document) ?? { from: languageId, to: languageId };
    if (languageId !== to || !guesses.includes(from) || vscode.languages.match(documentSelector, document) === 0) {
      return;
    }
    const status = await server.ask('heat-ls/status', document.uri);
    const wanted = languageOf(document, status) ?? from;
    if (wanted !== languageId && document.languageId === languageId) {
      changes.set(document, { from, to: wanted });
      await vscode.languages.setTextDocumentLanguage(document, wanted);
    }
  }

  // In turn, because the server sees a document close and open again when its language changes.
  let settled: Promise<unknown> = Promise.resolve();
  function settleAll(): void {
    settled = settled.then(() => Promise.allSettled([...new Set(vscode.window.visibleTextEditors.map(({ document }) => document))].map(settle)));
  }

  settleAll();
  return [
    vscode.languages.setLanguageConfiguration('heat', { onEnterRules }),
    server.onDidChange(settleAll),
    // A new file must have its language before its first Enter, however long the analysis takes.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.lineCount === 1) {
        settleAll();
      }
    }),
    vscode.window.onDidChangeVisibleTextEditors(settleAll),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('heat-ls.detectLanguage')) {
        settleAll();
      }
    }),
  ];
}

function languageOf(document: vscode.TextDocument, { kind, ambiguous }: Status): string | undefined {
  if (kind === 'foreign') {
    return undefined;
  }
  if (/^\s*\{\s*"/.test(document.getText())) {
    return document.languageId === 'yaml' ? 'yaml' : 'json';
  }
  return !ambiguous && vscode.workspace.getConfiguration('heat-ls').get('detectLanguage') ? 'heat' : 'yaml';
}
