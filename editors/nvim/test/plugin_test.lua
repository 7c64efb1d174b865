local h = dofile(vim.fs.dirname(arg[0]) .. '/harness.lua')

h.test('file types follow the content', function()
  local licence = ('# Licensed under the Apache License\n'):rep(200)
  for _, case in ipairs({
    { 'a.yaml', licence .. 'description: x\nheat_template_version: wallaby', 'yaml.heat' },
    { 'b.template', '---\n  "heat_template_version": 2013-05-23', 'yaml.heat' },
    { 'c.hot', "HeatTemplateFormatVersion: '2012-12-12'", 'yaml.heat' },
    { 'no_extension', '\239\187\191heat_template_version: wallaby\r\nresources: {}\r', 'yaml.heat' },
    { 'd.json', '{"Description": "a \\" {", "AWSTemplateFormatVersion": "2010-09-09"}', 'json.heat' },
    { 'e.template', '{\n\t"heat_template_version": "wallaby"\n}', 'json.heat' },
    { 'f.env', 'parameters:\n  image: debian', 'yaml.heat' },
    { 'g.yml', 'resource_registry:\n  My::Web: web.yaml\nparamters: {}', 'yaml.heat' },
    { 'pipeline.yml', 'parameters:\n  - name: x\nsteps: []', 'yaml' },
    { 'parameters.yml', 'parameters:\n  database_host: localhost', 'yaml' },
    { 'steps.yml', 'parameters:\n  - name: x', 'yaml' },
    { 'arm.json', '{"parameters": {}}', 'json' },
    { 'nested.yaml', 'data:\n  heat_template_version: wallaby', 'yaml' },
    { 'nested.json', '{"data": {"heat_template_version": "wallaby"}}', 'json' },
    { 'notes.md', '```\nheat_template_version: wallaby\n```', 'markdown' },
  }) do
    vim.fn.writefile(vim.split(case[2], '\n'), case[1])
    vim.cmd.edit(case[1])
    h.equal({ case[1], vim.bo.filetype }, { case[1], case[3] })
    vim.cmd.bwipeout()
    os.remove(case[1])
  end
end)

h.test('a new file is served once it says that it is a template', function()
  vim.cmd.edit('new.template')
  vim.cmd.normal('iheat_template_version: walaby')
  h.equal(vim.bo.filetype, 'yaml.heat')
  h.open('main.yaml')
  h.eventually(function()
    return h.findings('new.template')
  end, { 'bad-version: walaby' })
  vim.cmd('bwipeout! new.template')
end)

h.test('foreign YAML is left alone', function()
  vim.cmd.edit('pod.yaml')
  h.open('main.yaml')
  h.equal(h.findings('pod.yaml'), {})
  h.equal(vim.lsp.get_clients({ bufnr = vim.fn.bufnr('pod.yaml') }), {})
end)

h.test('a file with nothing but parameters is retyped only if a template has them', function()
  vim.fn.mkdir('shop')
  vim.fn.writefile({ 'heat_template_version: wallaby', 'parameters: {size: {type: number}}' }, 'shop/stack.yaml')
  vim.fn.writefile({ 'parameters:', '  size: 1' }, 'shop/env.yaml')
  vim.fn.writefile({ 'parameters:', '  database_host: localhost' }, 'shop/parameters.yml')
  h.open('shop/parameters.yml')
  h.open('shop/env.yaml')
  h.eventually(function()
    return vim.bo.filetype
  end, 'yaml.heat')
  h.request('heat-ls/settle')
  h.equal(vim.bo[vim.fn.bufnr('shop/parameters.yml')].filetype, 'yaml')
  h.open('main.yaml')
end)

h.test('three mistakes show together, each on its word, and go when mended', function()
  h.equal(h.findings('main.yaml'), {})
  h.replace('ip_version: 4', 'ip_version: 5\n      enable_dchp: true')
  h.replace('{get_param: image}', '{get_param: imgae} # 🔥')
  h.equal(h.findings('main.yaml'), { 'not-allowed: 5', 'unknown-property: enable_dchp', 'undefined-parameter: imgae' })
  h.replace('ip_version: 5', 'ip_version: 4')
  h.replace('dchp', 'dhcp')
  h.replace('imgae', 'image')
  h.equal(h.findings('main.yaml'), {})
end)

h.test('a shell command that changes a child shows in its caller', function()
  vim.cmd('silent !mv web.yaml web.old')
  h.equal(h.findings('main.yaml'), { 'missing-file: web.yaml' })
  vim.cmd('silent !mv web.old web.yaml')
  h.equal(h.findings('main.yaml'), {})
end)

h.test('an unsaved edit of a child shows in its caller', function()
  h.open('web.yaml')
  h.replace('max: 65535', 'max: 80')
  h.equal(h.findings('main.yaml'), { 'out-of-range: 443' })
  h.replace('max: 80', 'max: 65535')
  h.equal(h.findings('main.yaml'), {})
end)

h.test('the picker changes the variant', function()
  h.open('main.yaml')
  local offered = h.will_choose('large')
  vim.cmd.HeatVariant()
  h.equal(offered, { '(all variants)', 'site/small', 'site/large' })
  h.request('heat-ls/settle')
  vim.cmd.HeatResolved()
  assert(h.has('flavor: m1.xlarge'), h.text())
  vim.cmd.close()
  h.equal(vim.fn.getcompletion('HeatVariant site/s', 'cmdline'), { 'site/small' })
  vim.cmd.HeatVariant('small')
  h.request('heat-ls/settle')
  vim.cmd.HeatResolved()
  assert(h.has('flavor: m1.small'), h.text())
  vim.cmd.close()
end)

h.test('the picker gives code names', function()
  local offered = h.will_choose('caracal')
  vim.cmd.HeatRelease()
  assert(vim.list_contains(offered, '2024.1 caracal'), vim.inspect(offered))
  h.request('heat-ls/settle')
  h.equal(h.request('heat-ls/status', vim.empty_dict()).release, '2024.1')
end)

h.test('the health check reports the server, and a missing one', function()
  local function expect_report(part)
    vim.cmd('silent checkhealth heat-ls')
    h.eventually(function()
      return h.has(part) or h.text()
    end, true)
    vim.cmd.bwipeout()
  end
  vim.cmd.HeatRelease('zed')
  h.request('heat-ls/settle')
  expect_report('with release zed, variant small')
  vim.lsp.config('heat_ls', { cmd = { 'no-such-heat-ls' } })
  expect_report('cannot find the program "no-such-heat-ls"')
end)
