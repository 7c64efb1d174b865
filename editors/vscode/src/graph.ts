import * as path from 'node:path';
import * as vscode from 'vscode';
import type { FromWebview, Graph, ToWebview } from './protocol';
import { messageOf, toLocation, type Server } from './server';

/** Offers a graph of a template's resources and nested stacks, which follows edits. */
export function registerGraph(server: Server, extension: vscode.Uri): { dispose(): unknown }[] {
  const panels = new Map<string, vscode.WebviewPanel>();
  return [
    vscode.commands.registerCommand('heat-ls.showGraph', (source = vscode.window.activeTextEditor?.document.uri) => {
      if (!(source instanceof vscode.Uri)) {
        return;
      }
      const key = source.toString();
      const shown = panels.get(key);
      if (shown) {
        shown.reveal(undefined, true);
        return;
      }
      const panel = openPanel(server, source, vscode.Uri.joinPath(extension, 'dist', 'webview'));
      panels.set(key, panel);
      panel.onDidDispose(() => panels.delete(key));
    }),
  ];
}

function openPanel(server: Server, source: vscode.Uri, assets: vscode.Uri): vscode.WebviewPanel {
  const sourceColumn = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
  const panel = vscode.window.createWebviewPanel(
    'heat-ls.graph',
    `${path.posix.basename(source.path)} (graph)`,
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, localResourceRoots: [assets] },
  );
  const { webview } = panel;
  let graph: Graph | undefined;
  let latest = 0;

  async function refresh(): Promise<void> {
    if (!panel.visible) {
      return; // A hidden view is unloaded, and says "ready" when it comes back.
    }
    const turn = ++latest;
    const message: ToWebview = await server.ask('heat-ls/graph', source).then(
      (answer) => ({ graph: answer }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    if (turn === latest) {
      graph = 'graph' in message ? message.graph : graph;
      await webview.postMessage(message);
    }
  }

  async function reveal(id: string): Promise<void> {
    const node = graph?.nodes.find((candidate) => candidate.id === id);
    if (node) {
      const { uri, range } = toLocation(node.location);
      await vscode.window.showTextDocument(uri, { viewColumn: sourceColumn, selection: range });
    }
  }

  const subscriptions = vscode.Disposable.from(
    server.onDidChange(refresh),
    webview.onDidReceiveMessage((message: FromWebview) => ('reveal' in message ? reveal(message.reveal) : refresh())),
  );
  panel.onDidDispose(() => {
    latest++;
    subscriptions.dispose();
  });
  webview.html = page(webview, assets);
  return panel;
}

/** The page holds none of the user's text: that arrives in messages, and is drawn on a canvas. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  // Finding that id on the style sheet, Cytoscape adds no inline one, which the policy would refuse.
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
  <link id="__________cytoscape_stylesheet" rel="stylesheet" href="${asset('graph.css')}">
</head>
<body>
  <div id="graph" role="img" aria-label="Resources, with an arrow to each one that they depend on"></div>
  <p id="note" role="status"></p>
  <script src="${asset('graph.js')}"></script>
</body>
</html>`;
}
