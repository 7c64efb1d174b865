// Tests the packaged extension in a real browser.
//
//   npm test [-- JOB...]
//
// SCREENSHOTS names a folder for pictures, and PATIENCE the seconds after which a wait fails.
import { test } from 'node:test';
import { CodeServer } from './code-server';
import { boot } from './jobs/boot';
import { editing } from './jobs/editing';
import { plan } from './jobs/plan';
import { startup } from './jobs/startup';
import { typing } from './jobs/typing';
import { views } from './jobs/views';
import { Workbench, type Job } from './workbench';

/** The first counts the server's processes, which outlive a closed window. */
const jobs: Record<string, Job> = { startup, typing, editing, views, plan, boot };

const named = process.argv.slice(2);

void test('the packaged extension', async (t) => {
  const host = new CodeServer();
  t.after(() => host.stop());
  await host.start();
  for (const name of named.length > 0 ? named : Object.keys(jobs)) {
    await t.test(name, async (t) => {
      const job = jobs[name];
      if (!job) {
        throw new Error(`the jobs are ${Object.keys(jobs).join(', ')}`);
      }
      const bench = new Workbench(host, name);
      t.after(() => bench.stop());
      const run = { failed: false };
      for (const [title, step] of Object.entries(job)) {
        await t.test(title, { skip: run.failed && 'an earlier step failed' }, async () => {
          try {
            await step(bench);
          } catch (error) {
            run.failed = true;
            t.diagnostic(host.logs());
            await bench.picture(`${name}-failure`);
            throw error;
          }
        });
      }
    });
  }
});
