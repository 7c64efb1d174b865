import * as vscode from 'vscode';
import type { Status } from './protocol';
import { activeFile } from './resolved';
import type { Server } from './server';
import { asLabel } from './sources';

type Setting = 'release' | 'variant';

/** What an empty setting means. */
const unset = { release: 'As in .heat-ls.yaml, or the newest', variant: 'All variants' };

/** Shows the release and variant of the active file, and offers to change them. */
export function registerStatus(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 100);
  item.name = 'Heat Release and Variant';
  item.command = 'heat-ls.selectSetting';
  let status: Status | undefined;
  let latest = 0;

  async function refresh(): Promise<void> {
    const turn = ++latest;
    const file = activeFile();
    const answer = file && (await server.ask('heat-ls/status', file).catch(() => undefined));
    if (turn !== latest) {
      return;
    }
    status = answer?.kind === 'foreign' ? undefined : answer;
    void vscode.commands.executeCommand('setContext', 'heat-ls.kind', status?.kind);
    if (!status) {
      item.hide();
      return;
    }
    const variant = status.variant || (status.variants.length > 0 ? 'all variants' : '');
    item.text = asLabel(`Heat: ${[status.release, variant].filter(Boolean).join(' · ')}`);
    item.tooltip = `heat-ls ${status.version}. Click to change the release or variant.`;
    item.show();
  }

  return [
    vscode.Disposable.from(item),
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.commands.registerCommand('heat-ls.selectRelease', () => status && select('release', status)),
    vscode.commands.registerCommand('heat-ls.selectVariant', () => status && select('variant', status)),
    vscode.commands.registerCommand('heat-ls.selectSetting', () => status && selectSetting(status)),
  ];
}

async function selectSetting(status: Status): Promise<void> {
  if (status.variants.length === 0 && !status.variant) {
    return select('release', status);
  }
  const choice = await vscode.window.showQuickPick([
    { label: 'Select Variant', description: status.variant || unset.variant, setting: 'variant' as const },
    { label: 'Select Release', description: status.release, setting: 'release' as const },
  ]);
  if (choice) {
    await select(choice.setting, status);
  }
}

async function select(setting: Setting, status: Status): Promise<void> {
  const names = status[`${setting}s`];
  if (names.length === 0 && !status[setting]) {
    void vscode.window.showInformationMessage('There is no variant to choose. Name some in .heat-ls.yaml.');
    return;
  }
  const labelOf = (name: string) => {
    const codeName = setting === 'release' && status.codeNames?.[name];
    return codeName ? `${name} (${codeName})` : name || unset[setting];
  };
  const choice = await vscode.window.showQuickPick(
    ['', ...names].map((name) => ({ label: labelOf(name), description: name === status[setting] ? 'in use' : '', name })),
    { title: `Heat ${setting}` },
  );
  if (choice) {
    const target = vscode.workspace.workspaceFolders ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global;
    await vscode.workspace.getConfiguration('heat-ls').update(setting, choice.name, target);
  }
}
