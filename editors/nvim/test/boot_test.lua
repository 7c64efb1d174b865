-- Boot scripts in their own files, their user data, and Heat's messages about them.
local here = vim.fs.abspath(vim.fs.dirname(arg[0]))
local h = dofile(here .. '/harness.lua')

for name in vim.fs.dir(here .. '/../../testdata/boot') do
  assert(vim.uv.fs_copyfile(here .. '/../../testdata/boot/' .. name, name))
end

local function is_served(name)
  return #vim.lsp.get_clients({ name = 'heat_ls', bufnr = vim.fn.bufnr(name) }) > 0
end

local function cursor()
  return { vim.fn.expand('%:t'), vim.fn.expand('<cword>') }
end

h.test('only a script that a template reads starts the server', function()
  vim.cmd.edit('other.sh')
  local scheduled = false
  vim.schedule(function()
    scheduled = true
  end)
  h.eventually(function()
    return scheduled
  end, true)
  h.equal(vim.lsp.get_clients({ _uninitialized = true }), {})
  h.open('boot.sh')
  h.equal({ vim.bo.filetype, is_served('other.sh') }, { 'sh', false })
end)

h.test('a script is served again after it is reread', function()
  vim.cmd.edit()
  h.eventually(function()
    return is_served('boot.sh')
  end, true)
end)

h.test("a script's findings follow unsaved edits", function()
  h.replace('enrol', 'fi')
  h.equal(h.findings('boot.sh'), { 'shell-syntax: fi' })
  h.replace('fi', 'enlist')
  h.equal(h.findings('boot.sh'), {})
end)

h.test("one server's user data has no secret, and follows edits", function()
  local offered = h.will_choose('front/1')
  vim.cmd.HeatUserData()
  h.equal(offered, { 'front/0/machine (shop.yaml)', 'front/1/machine (shop.yaml)' })
  h.equal({ vim.bo.filetype, h.text() }, { 'sh', '#!/bin/sh\nenlist front-1 <hidden>' })
  local view = vim.api.nvim_get_current_buf()
  vim.cmd.wincmd('p')
  h.replace('enlist', 'register')
  h.eventually(function()
    return vim.fn.getbufoneline(view, 2)
  end, 'register front-1 <hidden>')
  vim.cmd.only()
  h.equal(vim.fn.getcompletion('HeatUserData front/0', 'cmdline'), { 'front/0/machine' })
  vim.cmd.HeatUserData('front/0/machine')
  assert(h.has('register front-0'), h.text())
  vim.cmd.close()
end)

h.test('a placeholder is renamed from inside boot.sh, and leads to its key', function()
  h.go('__name__')
  vim.lsp.buf.rename('__host__')
  h.eventually(function()
    return { h.has('register __host__'), h.has('__host__: {get_param: name}', 'node.yaml') }
  end, { true, true })
  -- Neovim sends another buffer's edit a little later.
  h.eventually(function()
    return #h.request('textDocument/definition', vim.lsp.util.make_position_params(0, 'utf-16'))
  end, 1)
  vim.lsp.buf.definition()
  h.eventually(cursor, { 'node.yaml', '__host__' })
end)

h.test('the server moves to the script that the template names now', function()
  h.replace('boot.sh', 'other.sh')
  h.eventually(function()
    return { is_served('boot.sh'), is_served('other.sh') }
  end, { false, true })
end)

h.test("one of Heat's messages leads to its resource", function()
  h.open('shop.yaml')
  h.request('heat-ls/settle')
  vim.cmd('HeatLocate Resource CREATE failed: ResourceInError: resources.front.resources[1].resources.machine: Went to status "ERROR" | x')
  h.equal(cursor(), { 'node.yaml', 'machine' })
end)

h.test('a selection, or what was copied, is the default', function()
  vim.cmd.new()
  vim.fn.setline(1, 'see tools there')
  vim.cmd.normal(vim.keycode('wve:HeatLocate<CR>'))
  h.equal(cursor(), { 'shop.yaml', 'tools' })
  vim.fn.setreg(vim.fn.has('clipboard') == 1 and '+' or '"', 'front/0/gone\n')
  vim.ui.input = function(options, confirm) ---@diagnostic disable-line: duplicate-set-field
    confirm(options.default)
  end
  local said
  vim.notify = function(message) ---@diagnostic disable-line: duplicate-set-field
    said = message
  end
  vim.cmd.HeatLocate()
  assert(said:find('gone', 1, true), said)
end)
