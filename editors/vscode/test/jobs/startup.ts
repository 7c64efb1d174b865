// When the server runs, and which one.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { eventually, type Job } from '../workbench';

const misspelt = 'heat_template_version: wallaby\nresources:\n  box:\n    type: OS::Nova::Servr\n';

export const startup: Job = {
  async 'starts no server in a folder without Heat files'(bench) {
    bench.write('pod.yaml', 'apiVersion: v1\nkind: Pod\n');
    bench.write('node_modules/fixture/stack.yaml', misspelt);
    bench.write('impostor', '#!/bin/sh\ntouch "$0.ran"\n', 0o755);
    bench.write('.vscode/settings.json', JSON.stringify({ 'heat-ls.server.path': path.join(bench.folder, 'impostor') }));
    await bench.start('pod.yaml');
    await eventually(() => {
      assert.match(bench.host.logs(), /The workspace has no Heat file/);
    });
    assert.deepEqual(bench.host.serverPids(), []);
    await bench.run('View: Close All Editors');
  },

  async 'shows the findings of a folder in which no file is open'(bench) {
    bench.write('deep/down/stack.yml', misspelt);
    await bench.reload();
    await bench.expectProblems(1);
  },

  async 'runs its own server, whatever an untrusted workspace says'(bench) {
    await bench.expectStatus('Restricted Mode');
    assert.equal(bench.host.serverPids().length, 1);
    assert.ok(!fs.existsSync(path.join(bench.folder, 'impostor.ran')));
  },

  async 'notices a change on disk in a file that is not open'(bench) {
    bench.write('typo.template', misspelt);
    await bench.expectProblems(2);
  },

  async 'serves a template under any name, and leaves foreign YAML alone'(bench) {
    bench.write('parameters.yml', 'parameters:\n  database_host: localhost\n');
    await bench.open('parameters.yml');
    await bench.statusItem().waitFor();
    await bench.open('typo.template');
    await bench.expectLanguage('Heat');
    await bench.expectErrors('typo.template', 1);
    await bench.open('parameters.yml');
    await bench.expectLanguage('YAML');
    await bench.open('pod.yaml');
    await bench.statusItem().waitFor({ state: 'hidden' });
    await bench.expectLanguage('YAML');
  },

  async 'brings back a server that was killed'(bench) {
    await bench.open('typo.template');
    const [pid] = bench.host.serverPids();
    assert.ok(pid);
    process.kill(pid, 'SIGKILL');
    await bench.retype('typo.template', 'OS::Nova::Servr', 'Servr', 'ServerGroup');
    await bench.expectProblems(1);
    await bench.retype('typo.template', 'OS::Nova::ServerGroup', 'ServerGroup', 'Servr');
    await bench.expectProblems(2);
    assert.notEqual(bench.host.serverPids()[0], pid);
  },
};
