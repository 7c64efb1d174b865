// What the views share: leading back to a template, and following it when it moves.
import * as vscode from 'vscode';
import type { Location } from './protocol';

export function toLocation({ uri, range: { start, end } }: Location): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(uri), new vscode.Range(start.line, start.character, end.line, end.character));
}

/** In a label, "$(" would start an icon. */
export function asLabel(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export function fileOf(tab: vscode.Tab): vscode.Uri | undefined {
  return tab.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

export function tabsOf(file: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => fileOf(tab)?.toString() === file.toString());
}

/** Returns the pane that has a view's source, or else another than the view's own. */
export function paneOf(source: vscode.Uri, viewPane: vscode.ViewColumn | undefined): vscode.ViewColumn {
  const groups = [...tabsOf(source).map((tab) => tab.group), ...vscode.window.tabGroups.all];
  return groups.find((group) => group.viewColumn !== viewPane)?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Returns where a file is after a rename of it, or of a folder above it. */
export function movedTo(file: vscode.Uri, { files }: vscode.FileRenameEvent): vscode.Uri | undefined {
  const move = files.find(({ oldUri }) => `${file.toString()}/`.startsWith(`${oldUri.toString()}/`));
  return move?.newUri.with({ path: move.newUri.path + file.path.slice(move.oldUri.path.length) });
}
