// Builds dist/heat-ls-VERSION-TARGET.vsix at the top of the repository, with the server inside.
//
//   npm run package [-- TARGET...]    "host" is this machine's target; the default is all
//
// VERSION overrides the version in package.json. HEAT_LS names a ready server for the host.
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import manifest from '../package.json';
import { extension, hostTarget, repository, version, vsixPath } from './layout';

/** VS Code's names for the platforms, and Go's. */
const platforms = new Map([
  ['linux-x64', { GOOS: 'linux', GOARCH: 'amd64' }],
  ['linux-arm64', { GOOS: 'linux', GOARCH: 'arm64' }],
  ['alpine-x64', { GOOS: 'linux', GOARCH: 'amd64' }],
  ['alpine-arm64', { GOOS: 'linux', GOARCH: 'arm64' }],
  ['darwin-x64', { GOOS: 'darwin', GOARCH: 'amd64' }],
  ['darwin-arm64', { GOOS: 'darwin', GOARCH: 'arm64' }],
  ['win32-x64', { GOOS: 'windows', GOARCH: 'amd64' }],
  ['win32-arm64', { GOOS: 'windows', GOARCH: 'arm64' }],
]);

/** Bundles the sources, and returns the folders of the packages that went into them. */
async function bundle(dist: string): Promise<Set<string>> {
  const common = { absWorkingDir: extension, bundle: true, minify: true, metafile: true, logLevel: 'warning' } as const;
  const results = await Promise.all([
    build({ ...common, entryPoints: ['src/extension.ts'], outdir: dist, platform: 'node', target: 'node20', external: ['vscode'] }),
    build({ ...common, entryPoints: ['src/webview/graph.ts', 'src/webview/graph.css'], outdir: path.join(dist, 'webview') }),
  ]);
  fs.copyFileSync(require.resolve('elkjs/lib/elk-worker.min.js'), path.join(dist, 'webview', 'elk.js'));
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  return new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
}

/** Names a package and where its source is, as the licence of ELK demands. */
function titleOf(folder: string): string {
  const text = fs.readFileSync(path.join(extension, folder, 'package.json'), 'utf8');
  const { name, version, repository } = JSON.parse(text) as { name: string; version: string; repository?: string | { url: string } };
  return [name, version, typeof repository === 'object' ? repository.url : repository].join(' ');
}

function licencesOf(packages: Set<string>): string {
  return [...packages]
    .sort()
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(extension, folder))
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => `# ${titleOf(folder)}\n\n${fs.readFileSync(path.join(extension, folder, name), 'utf8')}`),
    )
    .join('\n\n');
}

function goEnvironment(target: string): NodeJS.ProcessEnv {
  const platform = platforms.get(target);
  if (!platform) {
    throw new Error(`unknown target "${target}"; the targets are host, ${[...platforms.keys()].join(', ')}`);
  }
  return { ...process.env, ...platform, CGO_ENABLED: '0' };
}

function serverLicences(target: string): string {
  return execFileSync('bash', ['scripts/licences'], { cwd: repository, env: goEnvironment(target), encoding: 'utf8' });
}

/** Puts the server for a target in a folder, and returns its path. */
function placeServer(target: string, folder: string): string {
  const env = goEnvironment(target);
  const name = env.GOOS === 'windows' ? 'heat-ls.exe' : 'heat-ls';
  const server = path.join(folder, name);
  if (target === hostTarget && process.env.HEAT_LS) {
    fs.copyFileSync(process.env.HEAT_LS, server);
  } else {
    execFileSync('go', ['build', '-trimpath', '-ldflags', `-s -w -X main.version=${version}`, '-o', server, './cmd/heat-ls'], {
      cwd: repository,
      env,
      stdio: 'inherit',
    });
  }
  return server;
}

async function packageAll(targets: string[], stage: string): Promise<void> {
  const dist = path.join(stage, 'dist');
  const clientLicences = licencesOf(await bundle(dist));
  fs.copyFileSync(path.join(extension, 'README.md'), path.join(stage, 'README.md'));
  fs.cpSync(path.join(extension, 'language'), path.join(stage, 'language'), { recursive: true });
  const notices = ['LICENSE', 'NOTICE'];
  for (const name of notices) {
    fs.copyFileSync(path.join(repository, name), path.join(stage, name));
  }
  const shipped = { ...manifest, version, scripts: undefined, devDependencies: undefined, files: ['dist', 'language', 'THIRD-PARTY.txt', ...notices] };
  fs.writeFileSync(path.join(stage, 'package.json'), JSON.stringify(shipped, null, 2));
  for (const target of targets) {
    const server = placeServer(target, dist);
    fs.writeFileSync(path.join(stage, 'THIRD-PARTY.txt'), `${clientLicences}\n\n${serverLicences(target)}`);
    const packagePath = vsixPath(target);
    fs.mkdirSync(path.dirname(packagePath), { recursive: true });
    await createVSIX({ cwd: stage, target, packagePath, dependencies: false, allowMissingRepository: true });
    fs.rmSync(server);
  }
}

const named = process.argv.slice(2).map((target) => (target === 'host' ? hostTarget : target));
const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'heat-ls-vsix-'));
packageAll(named.length > 0 ? named : [...platforms.keys()], stage)
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  })
  .finally(() => {
    fs.rmSync(stage, { recursive: true, force: true });
  });
