import * as vscode from 'vscode';
import type { ServerName } from './protocol';
import { activeFile } from './resolved';
import { messageOf, type Server } from './server';
import { asLabel } from './sources';
import { registerTexts } from './texts';

const scheme = 'heat-user-data';

/** The name has no extension, so VS Code takes the language from the first line. */
function viewOf(source: vscode.Uri, name: ServerName): vscode.Uri {
  const path = `/${name.stack}/${name.address.replaceAll('/', ' › ')} (user data)`;
  return vscode.Uri.from({ scheme, path, query: source.toString(), fragment: JSON.stringify(name) });
}

/** Offers one server's final user data, as a text that follows edits. */
export function registerUserData(server: Server): vscode.Disposable[] {
  return [
    ...registerTexts(server, scheme, async (source, view) => {
      const params = { textDocument: { uri: source.toString() }, server: JSON.parse(view.fragment) as ServerName };
      return (await server.request('heat-ls/userData', params)).text;
    }),
    vscode.commands.registerCommand('heat-ls.showUserData', () =>
      show(server).catch((error: unknown) => void vscode.window.showErrorMessage(messageOf(error))),
    ),
  ];
}

async function show(server: Server): Promise<void> {
  const source = activeFile();
  if (!source) {
    return;
  }
  const editor = vscode.window.activeTextEditor;
  const names = await server.ask('heat-ls/servers', source, editor?.document.uri === source ? editor.selection.active : undefined);
  if (names.length === 0) {
    void vscode.window.showInformationMessage('This file has a part in no server with user data.');
    return;
  }
  const items = names.map((name) => ({ label: asLabel(name.address), description: asLabel(name.stack), name }));
  const choice = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: 'Show the user data of', matchOnDescription: true });
  if (choice) {
    await vscode.window.showTextDocument(viewOf(source, choice.name), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  }
}
