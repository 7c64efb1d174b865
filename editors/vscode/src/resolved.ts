import * as vscode from 'vscode';
import type { Server } from './server';
import { fileOf, movedTo, paneOf, tabsOf, toLocation } from './sources';
import { isView, registerTexts, sourceOf, viewOf } from './texts';

const scheme = 'heat-resolved';

/** Returns the file that the user is working on, which for a view is its source. */
export function activeFile(): vscode.Uri | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri && isView(uri) ? sourceOf(uri) : uri;
}

/** Offers a read-only copy of a template with its functions resolved, which follows edits. */
export function registerResolved(server: Server): vscode.Disposable[] {
  const highlight = (document: vscode.TextDocument) =>
    document.uri.scheme === scheme && document.languageId === 'plaintext' && vscode.languages.setTextDocumentLanguage(document, 'heat');
  return [
    ...registerTexts(server, scheme, async (source) => (await server.ask('heat-ls/resolved', source)).text),
    ...registerWayBack(server),
    vscode.workspace.onDidOpenTextDocument(highlight),
    vscode.workspace.onDidRenameFiles(followRename),
    vscode.commands.registerCommand('heat-ls.showResolved', async (source = activeFile()) => {
      if (source instanceof vscode.Uri) {
        await show(source, vscode.ViewColumn.Beside);
      }
    }),
  ];
}

async function show(source: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(viewOf(scheme, source), { viewColumn, preserveFocus: true, preview: false });
}

/** VS Code opens a definition in the pane where it was asked for, so it is moved to the source's own. */
function registerWayBack(server: Server): vscode.Disposable[] {
  let answered: { location: vscode.Location; viewPane: vscode.ViewColumn | undefined } | undefined;
  return [
    vscode.languages.registerDefinitionProvider(
      { scheme },
      {
        async provideDefinition(view, position) {
          const found = await server.ask('heat-ls/resolvedSource', sourceOf(view.uri), position);
          const location = found && toLocation(found);
          const viewPane = vscode.window.visibleTextEditors.find(({ document }) => document === view)?.viewColumn;
          const isBehindView = location && tabsOf(location.uri).some((tab) => tab.group.viewColumn === viewPane);
          answered = location && !isBehindView ? { location, viewPane } : undefined;
          return location;
        },
      },
    ),
    vscode.window.onDidChangeActiveTextEditor(async (editor) => {
      if (!editor || !answered || editor.document.uri.scheme === scheme) {
        return;
      }
      const { location, viewPane } = answered;
      answered = undefined;
      if (editor.viewColumn === viewPane && editor.document.uri.toString() === location.uri.toString()) {
        await vscode.window.showTextDocument(location.uri, { viewColumn: paneOf(location.uri, viewPane), selection: location.range });
        await vscode.window.tabGroups.close(
          tabsOf(location.uri).filter((tab) => tab.group.viewColumn === viewPane),
          true,
        );
      }
    }),
  ];
}

async function followRename(event: vscode.FileRenameEvent): Promise<void> {
  for (const tab of vscode.window.tabGroups.all.flatMap((group) => group.tabs)) {
    const view = fileOf(tab);
    const moved = view?.scheme === scheme && movedTo(sourceOf(view), event);
    if (moved) {
      await show(moved, tab.group.viewColumn);
      await vscode.window.tabGroups.close(tabsOf(view), true);
    }
  }
}
