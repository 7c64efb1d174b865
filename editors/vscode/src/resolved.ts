import * as vscode from 'vscode';
import { messageOf, type Server } from './server';
import { fileOf, movedTo, paneOf, tabsOf, toLocation } from './sources';

const scheme = 'heat-resolved';

function viewOf(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme, path: `/${source.path.replace(/^\//, '')} (resolved)`, query: source.toString() });
}

function sourceOf(view: vscode.Uri): vscode.Uri {
  return vscode.Uri.parse(view.query);
}

/** Returns the file that the user is working on, which for a resolved view is its source. */
export function activeFile(): vscode.Uri | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === scheme ? sourceOf(uri) : uri;
}

/** Offers a read-only copy of a template with its functions resolved, which follows edits. */
export function registerResolved(server: Server): vscode.Disposable[] {
  const highlight = (document: vscode.TextDocument) =>
    document.uri.scheme === scheme && document.languageId === 'plaintext' && vscode.languages.setTextDocumentLanguage(document, 'heat');
  return [
    ...registerTexts(server),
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
  await vscode.window.showTextDocument(viewOf(source), { viewColumn, preserveFocus: true, preview: false });
}

/** Serves the views as files, since VS Code restores no content provider's editors after a reload. */
function registerTexts(server: Server): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  let mtime = Date.now();
  const refuse = () => {
    throw vscode.FileSystemError.NoPermissions();
  };
  const files: vscode.FileSystemProvider = {
    onDidChangeFile: changed.event,
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime, size: 0 }),
    async readFile(view) {
      await server.start();
      const text = await server.ask('heat-ls/resolved', sourceOf(view)).then(
        (answer) => answer.text,
        (error: unknown) => `# ${messageOf(error)}\n`,
      );
      return Buffer.from(text);
    },
    watch: () => vscode.Disposable.from(),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return [
    vscode.Disposable.from(changed),
    vscode.workspace.registerFileSystemProvider(scheme, files, { isCaseSensitive: true, isReadonly: true }),
    server.onDidChange(() => {
      mtime = Math.max(mtime + 1, Date.now());
      const views = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === scheme);
      if (views.length > 0) {
        changed.fire(views.map(({ uri }) => ({ type: vscode.FileChangeType.Changed, uri })));
      }
    }),
  ];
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
