local h = dofile(vim.fs.dirname(arg[0]) .. '/harness.lua')

local function git(...)
  local done = vim.system({ 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.org', ... }):wait()
  assert(done.code == 0, done.stderr)
end

local function lenses()
  local shown = vim.tbl_map(function(found)
    return vim.trim(vim.fn.getline(found.lens.range.start.line + 1)) .. ' ' .. found.lens.command.title
  end, vim.lsp.codelens.get({ bufnr = 0 }))
  table.sort(shown)
  return shown
end

git('init')
git('add', '.')
git('commit', '-m', 'first')

local replaced = { 'subnet: replaces 1 subnet', 'web: updates 1 server; interfaces that differ are detached, and addresses may change' }

h.test('a lens appears with an edit, and goes with it', function()
  h.open('main.yaml')
  h.replace('192.0.2.0', '198.51.100.0')
  h.eventually(lenses, replaced)
  h.replace('198.51.100.0', '192.0.2.0')
  h.eventually(lenses, {})
end)

h.test('a commit takes the lenses away, and an earlier revision brings them back', function()
  h.replace('192.0.2.0', '198.51.100.0')
  h.eventually(lenses, replaced)
  vim.cmd.write()
  git('commit', '-am', 'second')
  vim.api.nvim_exec_autocmds('FocusGained', {})
  h.eventually(lenses, {})
  vim.cmd.HeatPlan('HEAD~1')
  assert(h.has('An update from HEAD~1') and h.has('replace subnet'), h.text())
  h.go('main.yaml:18')
  vim.cmd.normal(vim.keycode('<CR>'))
  h.equal({ vim.fn.expand('%:t'), vim.fn.line('.') }, { 'main.yaml', 18 })
  h.eventually(lenses, replaced)
end)
