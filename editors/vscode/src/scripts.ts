import * as vscode from 'vscode';
import { documentSelector, type Server } from './server';

/** Attaches the server to the open scripts that a template reads, in whatever language, and to no others. */
export function registerScripts(server: Server): vscode.Disposable[] {
  let scripts = new Set<string>();
  let latest = 0;
  const isScript = (uri: vscode.Uri | undefined) => uri !== undefined && scripts.has(uri.toString());
  const tellMenus = () => vscode.commands.executeCommand('setContext', 'heat-ls.isScript', isScript(vscode.window.activeTextEditor?.document.uri));

  function attach(): void {
    const open = vscode.workspace.textDocuments.filter((document) => isScript(document.uri) && vscode.languages.match(documentSelector, document) === 0);
    server.attachTo(open.map(({ uri }) => uri.fsPath));
    void tellMenus();
  }

  async function refresh(): Promise<void> {
    const turn = ++latest;
    const uris = await server.request('heat-ls/scripts', {}).catch(() => []);
    if (turn === latest) {
      scripts = new Set(uris.map((uri) => vscode.Uri.parse(uri).toString()));
      attach();
    }
  }

  return [server.onDidChange(refresh), vscode.workspace.onDidOpenTextDocument(attach), vscode.window.onDidChangeActiveTextEditor(tellMenus)];
}
