// Where the packages go, for the script that makes them and the test that installs one.
import * as path from 'node:path';
import manifest from '../package.json';

export const extension = path.resolve(__dirname, '..');
export const repository = path.resolve(extension, '..', '..');
export const version = (process.env.VERSION ?? manifest.version).replace(/^v/, '');
export const hostTarget = `${process.platform}-${process.arch}`;

export function vsixPath(target: string): string {
  return path.join(repository, 'dist', `heat-ls-${version}-${target}.vsix`);
}
