import * as vscode from 'vscode';
import { activeFile } from './resolved';
import type { Server } from './server';
import { registerTexts, sourceOf, viewOf } from './texts';

const scheme = 'heat-plan';

/** Offers what an update does to a file's stacks, as a text that follows edits and leads to them. */
export function registerPlan(server: Server): vscode.Disposable[] {
  return [
    ...registerTexts(server, scheme, async (source) => (await server.ask('heat-ls/plan', source)).text),
    vscode.languages.registerDocumentLinkProvider({ scheme }, { provideDocumentLinks: (view) => linksOf(server, view) }),
    // A code lens passes its file as a string.
    vscode.commands.registerCommand('heat-ls.showPlan', async (given?: unknown) => {
      const source = typeof given === 'string' ? vscode.Uri.parse(given) : activeFile();
      if (source) {
        await vscode.window.showTextDocument(viewOf(scheme, source), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
      }
    }),
    vscode.commands.registerCommand('heat-ls.selectRevision', selectRevision),
  ];
}

async function linksOf(server: Server, view: vscode.TextDocument): Promise<vscode.DocumentLink[]> {
  const plan = await server.ask('heat-ls/plan', sourceOf(view.uri)).catch(() => undefined);
  if (plan?.text !== view.getText()) {
    return [];
  }
  return plan.links.map(({ line, location: { uri, range } }) => {
    const { text, firstNonWhitespaceCharacterIndex: start } = view.lineAt(line);
    const target = vscode.Uri.parse(uri).with({ fragment: `L${String(range.start.line + 1)},${String(range.start.character + 1)}` });
    return new vscode.DocumentLink(new vscode.Range(line, start, line, text.indexOf(': ')), target);
  });
}

async function selectRevision(): Promise<void> {
  const settings = vscode.workspace.getConfiguration('heat-ls');
  const revision = await vscode.window.showInputBox({ title: 'The Git revision that is deployed', placeHolder: 'HEAD', value: settings.get('planFrom', '') });
  if (revision !== undefined) {
    await settings.update('planFrom', revision, vscode.workspace.workspaceFolders ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global);
  }
}
