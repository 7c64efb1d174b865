// Writing a stack from an empty file, with the editor's default settings.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { eventually, testdata, type Job, type Workbench } from '../workbench';

/**
 * Types with a typist's pause before each Enter, on the page's own clock. In it a list of
 * suggestions can open, and VS Code reads the line, without which it would not indent.
 */
async function type(bench: Workbench, text: string): Promise<void> {
  for (const keys of text.split(/(\n)/)) {
    if (keys === '\n') {
      await bench.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 150)));
    }
    await bench.page.keyboard.type(keys);
  }
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Says where Enter is to leave the cursor after a line. */
function indentAfter(line: string): number {
  const opens = /^\s*[^#\s].*:( \|)?$/.test(line);
  return indentOf(line) + (opens ? 2 : 0) + (opens && /^\s*- /.test(line) ? 2 : 0);
}

/** Types text that starts at the first column, and gets its indentation with Tab and Backspace. */
async function typeLines(bench: Workbench, text: string): Promise<void> {
  let indent = 0;
  for (const line of text.trimEnd().split('\n')) {
    const steps = line === '' ? 0 : (indentOf(line) - indent) / 2;
    await bench.press(...Array<string>(Math.abs(steps)).fill(steps > 0 ? 'Tab' : 'Backspace'));
    await type(bench, `${line.trimStart()}\n`);
    indent = line === '' ? indent : indentAfter(line);
  }
  await bench.press(...Array<string>(indent / 2).fill('Backspace'));
}

/** Types, and waits until the first suggestion is the one with a label. */
async function expectFirst(bench: Workbench, typed: string, label: string): Promise<void> {
  await type(bench, typed);
  await bench.page.locator('.suggest-widget.visible .monaco-list-row.focused .label-name').getByText(label, { exact: true }).waitFor();
}

async function accept(bench: Workbench, typed: string, label: string): Promise<void> {
  await expectFirst(bench, typed, label);
  await bench.press('Tab');
}

async function acceptSkeleton(bench: Workbench): Promise<void> {
  await type(bench, 'heat');
  await eventually(async () => {
    await bench.press('Control+Space'); // The server may still be starting.
    await bench.page.locator('.suggest-widget.visible', { hasText: 'new HOT template' }).waitFor({ timeout: 3000 });
  });
  await accept(bench, '', 'heat_template_version …');
  await bench.expectLanguage('Heat');
}

export const typing: Job = {
  async 'writes a stack through suggestions, each accepted with one key'(bench) {
    for (const name of ['suggested.yaml', 'enter.yaml', 'skeleton.yaml', 'typed.yaml']) {
      bench.write(name, '');
    }
    await bench.start('suggested.yaml');
    await acceptSkeleton(bench);

    const newResource = async (name: string, levelsBack: number) => {
      await bench.press('End', 'Enter', ...Array<string>(levelsBack).fill('Backspace'));
      await type(bench, `${name}:\n`);
      await accept(bench, 'ty', 'type');
    };
    await type(bench, 'lan:\n');
    await accept(bench, 'ty', 'type');
    await accept(bench, 'net', 'OS::Neutron::Net');
    await newResource('range', 1);
    await accept(bench, 'subnet', 'OS::Neutron::Subnet');
    await accept(bench, '', 'get_resource: lan');
    await bench.press('Enter');
    await accept(bench, 'cid', 'cidr');
    await type(bench, '192.0.2.0/24');
    await newResource('guard', 2);
    await accept(bench, 'secgroup', 'OS::Neutron::SecurityGroup');
    await newResource('nic', 1);
    await accept(bench, 'port', 'OS::Neutron::Port');
    await accept(bench, '', 'get_resource: lan');
    await bench.press('Enter');
    await accept(bench, 'secur', 'security_groups');
    await accept(bench, '', 'get_resource: guard');
    await newResource('box', 3);
    await accept(bench, 'ser', 'OS::Nova::Server');
    await type(bench, 'small\nimage: debian\n');
    await accept(bench, 'netw', 'networks');
    await accept(bench, 'por', 'port');
    await expectFirst(bench, '', 'get_resource: nic');
    await accept(bench, '{ni', 'get_resource: nic');
    await newResource('disk', 3);
    await accept(bench, 'Volume', 'OS::Cinder::Volume');
    await type(bench, '\nproperties:\nsize: 1');
    await newResource('mount', 2);
    await accept(bench, 'volatt', 'OS::Cinder::VolumeAttachment');
    await accept(bench, '', 'get_resource: box');
    await bench.press('Tab');
    await accept(bench, 'g', 'get_resource: disk');
    await bench.picture('suggested');
    await bench.expectText('suggested.yaml', fs.readFileSync(path.join(testdata, 'suggested.yaml'), 'utf8'));
    await bench.expectProblems(0);
  },

  async 'makes a new line at Enter while a list is open, and ends a snippet there'(bench) {
    await bench.open('enter.yaml');
    await type(bench, 'heat_template_version:');
    await bench.expectLanguage('Heat');
    await expectFirst(bench, ' wallaby', 'wallaby');
    await accept(bench, '\nresources:\nrule:\ntype: volatt', 'OS::Cinder::VolumeAttachment');
    await type(bench, 'x\n');
    await bench.press('Tab');
    await type(bench, 'y');
    const properties = '    properties:\n      instance_uuid: x\n        y\n      volume_id: ';
    await bench.expectText('enter.yaml', `heat_template_version: wallaby\nresources:\n  rule:\n    type: OS::Cinder::VolumeAttachment\n${properties}`);
  },

  async 'keeps a whole value, and a plain one that is typed over an offered call'(bench) {
    const head = 'heat_template_version: wallaby\nparameters: {key_name: {type: string}}\nresources:\n  private_net: {type: OS::Neutron::Net}\n  box:\n    ';
    const askAfter = async (typed: string, label: string) => {
      await type(bench, typed);
      await bench.press('Control+Space');
      await expectFirst(bench, '', label);
    };
    bench.write('values.yaml', head);
    await bench.open('values.yaml');
    await bench.expectLanguage('Heat');
    await bench.press('Control+End');
    await expectFirst(bench, 'type: OS::Nova::Server', 'OS::Nova::Server');
    await expectFirst(bench, '\nproperties:\nuser_data_format: RAW', 'RAW');
    await expectFirst(bench, '\nconfig_drive: true', 'true');
    await askAfter('\nkey_name: ', 'get_param: key_name');
    await askAfter('key\nnetworks:\n- network: ', 'get_resource: private_net');
    await type(bench, 'private\n- network: public');
    const properties = ['user_data_format: RAW', 'config_drive: true', 'key_name: key', 'networks:', '  - network: private', '  - network: public'];
    await bench.expectText('values.yaml', [`${head}type: OS::Nova::Server\n    properties:`, ...properties].join('\n      '));
  },

  async 'stays under a new resource of the skeleton at Tab'(bench) {
    await bench.open('skeleton.yaml');
    await acceptSkeleton(bench);
    await type(bench, 'net:\n');
    await bench.press('Tab');
    await type(bench, 'type: OS::Neutron::Net');
    const [head] = fs.readFileSync(path.join(testdata, 'suggested.yaml'), 'utf8').split('  lan:');
    await bench.expectText('skeleton.yaml', `${head ?? ''}  net:\n      type: OS::Neutron::Net\n\noutputs:\n`);
  },

  async 'gets the very text that is typed key by key'(bench) {
    const text = fs.readFileSync(path.join(testdata, 'typed.yaml'), 'utf8');
    await bench.open('typed.yaml');
    const firstKey = text.slice(0, text.indexOf(':'));
    await type(bench, firstKey);
    await bench.expectLanguage('Heat');
    await typeLines(bench, text.slice(firstKey.length));
    await bench.picture('typed');
    await bench.expectText('typed.yaml', text);
  },
};
