import * as vscode from 'vscode';
import { messageOf, toLocation, type Server } from './server';

const scheme = 'heat-resolved';

function viewOf(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme, path: `${source.path} (resolved)`, query: source.toString() });
}

function sourceOf(view: vscode.Uri): vscode.Uri {
  return vscode.Uri.parse(view.query);
}

/** Offers a read-only copy of a template with its functions resolved, which follows edits. */
export function registerResolved(server: Server): { dispose(): unknown }[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: (view) =>
        server.ask('heat-ls/resolved', sourceOf(view)).then(
          ({ text }) => text,
          (error: unknown) => `# ${messageOf(error)}\n`,
        ),
    }),
    server.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === scheme) {
          changed.fire(uri);
        }
      }
    }),
    vscode.languages.registerDefinitionProvider(
      { scheme },
      {
        async provideDefinition(view, position) {
          const location = await server.ask('heat-ls/resolvedSource', sourceOf(view.uri), position);
          return location && toLocation(location);
        },
      },
    ),
    vscode.commands.registerCommand('heat-ls.showResolved', async (source = vscode.window.activeTextEditor?.document.uri) => {
      if (source instanceof vscode.Uri) {
        const view = await vscode.workspace.openTextDocument(viewOf(source));
        await vscode.languages.setTextDocumentLanguage(view, 'yaml');
        await vscode.window.showTextDocument(view, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
      }
    }),
  ];
}
