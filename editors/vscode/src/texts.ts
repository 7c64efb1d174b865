// Read-only views of what the server says of a file, which follow edits. Their schemes are heat-NAME.
import * as vscode from 'vscode';
import { messageOf, type Server } from './server';

const prefix = 'heat-';

export function viewOf(scheme: string, source: vscode.Uri): vscode.Uri {
  const path = `/${source.path.replace(/^\//, '')} (${scheme.slice(prefix.length)})`;
  return vscode.Uri.from({ scheme, path, query: source.toString() });
}

export function isView(uri: vscode.Uri): boolean {
  return uri.scheme.startsWith(prefix);
}

export function sourceOf(view: vscode.Uri): vscode.Uri {
  return vscode.Uri.parse(view.query);
}

/** Serves the views as files, since VS Code restores no content provider's editors after a reload. */
export function registerTexts(server: Server, scheme: string, textOf: (source: vscode.Uri, view: vscode.Uri) => Promise<string>): vscode.Disposable[] {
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
      const text = await textOf(sourceOf(view), view).catch((error: unknown) => `# ${messageOf(error)}\n`);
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
