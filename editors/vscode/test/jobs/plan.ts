// What an update does: in code lenses, as a whole, and in the graph.
import { execFileSync } from 'node:child_process';
import { GraphPane } from '../graph-pane';
import type { Job, Workbench } from '../workbench';

function git(bench: Workbench, ...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd: bench.folder, stdio: 'pipe' });
}

function lens(bench: Workbench) {
  return bench.editor('main.yaml').locator('.codelens-decoration a', { hasText: /replaces\s1\ssubnet/ });
}

export const plan: Job = {
  async 'shows a lens with an edit, and takes it away with the edit'(bench) {
    bench.copySite();
    git(bench, 'init');
    git(bench, 'add', '.');
    git(bench, 'commit', '-m', 'first');
    await bench.start('main.yaml');
    await bench.expectLanguage('Heat');
    await bench.retype('main.yaml', 'cidr: 192', '192', '193');
    await lens(bench).waitFor();
    await bench.retype('main.yaml', 'cidr: 193', '193', '192');
    await lens(bench).waitFor({ state: 'detached' });
  },

  async 'opens the whole plan from a lens'(bench) {
    await bench.retype('main.yaml', 'cidr: 192', '192', '194');
    await lens(bench).click();
    const view = bench.page.locator('.editor-instance .monaco-editor[data-uri^="heat-plan:"]');
    await view.locator('.view-line', { hasText: 'update web/server' }).waitFor();
    await view.locator('.detected-link', { hasText: 'main.yaml:18' }).first().waitFor();
    await bench.picture('plan');
  },

  async 'colours the graph'(bench) {
    await bench.run('Heat: Show Graph');
    const graph = new GraphPane(bench);
    await graph.box('subnet').and(graph.frame.locator('.replaced')).waitFor();
    await graph.box('web').and(graph.frame.locator('.updated')).waitFor();
    await bench.picture('plan-graph');
    await bench.run('View: Close Editors in Other Groups');
  },

  async 'follows a commit, and the revision that is chosen'(bench) {
    await bench.run('File: Save All Files');
    await bench.page.locator('.tab.dirty').waitFor({ state: 'detached' });
    git(bench, 'commit', '-am', 'second');
    await lens(bench).waitFor({ state: 'detached' });
    await bench.run('Heat: Select Revision to Plan From');
    await bench.page.getByPlaceholder('HEAD').fill('HEAD~1');
    await bench.press('Enter');
    await lens(bench).waitFor();
  },
};
