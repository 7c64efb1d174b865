import * as path from 'node:path';
import * as vscode from 'vscode';
import type { FromWebview, Graph, ToWebview } from './protocol';
import { activeFile } from './resolved';
import { messageOf, type Server } from './server';
import { movedTo, paneOf, toLocation } from './sources';

const viewType = 'heat-ls.graph';

/** Offers a graph of a template's resources and nested stacks, which follows edits. */
export function registerGraph(server: Server, context: vscode.ExtensionContext): vscode.Disposable[] {
  const views = new Set<GraphView>();
  const assets = vscode.Uri.joinPath(context.extensionUri, 'dist', 'webview');

  function fill(panel: vscode.WebviewPanel, source: vscode.Uri): void {
    const view = new GraphView(server, panel, source);
    views.add(view);
    panel.onDidDispose(() => views.delete(view));
    panel.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    panel.webview.html = page(panel.webview, assets);
  }

  return [
    vscode.commands.registerCommand('heat-ls.showGraph', (source = activeFile()) => {
      if (!(source instanceof vscode.Uri)) {
        return;
      }
      const shown = [...views].find((view) => view.source.toString() === source.toString());
      if (shown) {
        shown.panel.reveal(undefined, true);
      } else {
        // Kept while hidden, so that a view hears of a rename and has the new name to restore.
        const options = { retainContextWhenHidden: true, enableFindWidget: true };
        fill(vscode.window.createWebviewPanel(viewType, '', { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true }, options), source);
      }
    }),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel, state: { source?: string } | undefined) {
        if (state?.source) {
          fill(panel, vscode.Uri.parse(state.source));
          await server.start();
        } else {
          panel.dispose();
        }
      },
    }),
    vscode.workspace.onDidRenameFiles((event) => {
      for (const view of views) {
        view.follow(movedTo(view.source, event) ?? view.source);
      }
    }),
  ];
}

/** Keeps one panel supplied with its template's graph. */
class GraphView {
  private graph: Graph | undefined;
  private latest = 0;
  private stale = false;

  constructor(
    private readonly server: Server,
    readonly panel: vscode.WebviewPanel,
    public source: vscode.Uri,
  ) {
    const subscriptions = vscode.Disposable.from(
      server.onDidChange(() => this.refresh()),
      panel.onDidChangeViewState(() => this.stale && this.refresh()),
      panel.webview.onDidReceiveMessage((message: FromWebview) => this.answer(message)),
    );
    panel.onDidDispose(() => {
      this.latest++;
      subscriptions.dispose();
    });
    this.follow(source);
  }

  follow(source: vscode.Uri): void {
    this.source = source;
    this.panel.title = `${path.posix.basename(source.path)} (graph)`;
    this.send({ type: 'source', source: source.toString() });
    void this.refresh();
  }

  private send(message: ToWebview): void {
    void this.panel.webview.postMessage(message);
  }

  private async refresh(): Promise<void> {
    this.stale = !this.panel.visible;
    if (this.stale) {
      return;
    }
    const turn = ++this.latest;
    const message = await this.server.ask('heat-ls/graph', this.source).then(
      (graph): ToWebview => ({ type: 'graph', graph }),
      (error: unknown): ToWebview => ({ type: 'problem', problem: messageOf(error) }),
    );
    if (turn === this.latest) {
      this.graph = message.type === 'graph' ? message.graph : this.graph;
      this.send(message);
    }
  }

  private async answer(message: FromWebview): Promise<void> {
    if (message.type === 'ready') {
      this.follow(this.source);
      return;
    }
    const node = this.graph?.nodes.find(({ id }) => id === message.id);
    const viewColumn = paneOf(this.source, this.panel.viewColumn);
    if (message.type === 'openTemplate' && node?.template) {
      await vscode.window.showTextDocument(vscode.Uri.parse(node.template), { viewColumn });
    } else if (node) {
      const { uri, range } = toLocation(node.location);
      await vscode.window.showTextDocument(uri, { viewColumn, selection: range });
    }
  }
}

/** The page holds none of the user's text: that arrives in messages, and is set as text. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const own = webview.cspSource;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; connect-src ${own}; worker-src blob:">
  <link rel="stylesheet" href="${asset('graph.css')}">
</head>
<body data-worker="${asset('elk.js')}">
  <script src="${asset('graph.js')}"></script>
</body>
</html>`;
}
