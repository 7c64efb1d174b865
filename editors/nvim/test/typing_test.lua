-- Types into a second Neovim, which reads its keys as it does a user's, with the
-- built-in completion switched on and every option at its default.
local here = vim.fs.dirname(arg[0])
local h = dofile(here .. '/harness.lua')

local plugin = ('lua vim.opt.rtp:prepend([[%s/..]])'):format(here)
local editor = vim.fn.jobstart({ vim.v.progpath, '--clean', '--embed', '--headless', '-n', '--cmd', plugin }, { rpc = true })

local function lua(code, ...)
  return vim.rpcrequest(editor, 'nvim_exec_lua', code, { ... })
end

lua([[
  vim.lsp.config('heat_ls', { cmd = { ... } })
  _G.lists = 0
  vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
    vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
  end })
  vim.api.nvim_create_autocmd('CompleteDone', { callback = function() _G.lists = _G.lists + 1 end })
]], vim.fs.abspath(vim.env.HEAT_LS))

local function expect(code, want)
  h.eventually(function()
    return lua('return ' .. code)
  end, want)
end

local function press(keys)
  vim.rpcrequest(editor, 'nvim_input', keys)
end

--- Types a text, and after each trigger character waits for the list that it may open.
local function type_text(text)
  for char in text:gmatch('.') do
    press(char == '<' and '<lt>' or char)
    if char:find('[ :/.%%"]') then
      lua('vim.wait(35)') -- On that Neovim's own clock, so its timer of 25 ms has sent the request however busy it is.
      lua("vim.lsp.get_clients({ bufnr = 0 })[1]:request_sync('heat-ls/settle')")
    end
  end
end

local function start_file(name)
  press('<Esc>')
  lua('vim.cmd.edit(...)', name)
  expect('#vim.lsp.get_clients({ bufnr = 0 })', 1)
  press('i')
end

local function lines()
  return lua('return vim.api.nvim_buf_get_lines(0, 0, -1, true)')
end

--- Shifts the line as a typist does where Neovim's own indenting has guessed wrong.
local function indent_to(width)
  local steps = (width - lua('return vim.fn.indent(".")')) / 2
  press((steps > 0 and '<C-t>' or '<C-d>'):rep(math.abs(steps)))
end

h.test('a stack typed key by key gives that very text', function()
  local want = vim.fn.readfile(here .. '/../../testdata/typed.yaml')
  start_file('typed.yaml')
  local first_key, rest = want[1]:match('([^:]*)(.*)')
  type_text(first_key)
  expect('vim.bo.filetype', 'yaml.heat')
  type_text(rest)
  for _, line in ipairs(vim.list_slice(want, 2)) do
    press('<CR>')
    if lua('return vim.fn.getline(".")'):find('#') then
      press('<C-w>') -- Neovim goes on with a comment.
    end
    local indent, text = line:match('( *)(.*)')
    indent_to(#indent)
    type_text(text)
    indent_to(#indent)
  end
  h.equal(lines(), want)
  assert(lua('return lists') >= 10, 'too few lists opened for the test to mean anything')
end)

h.test('the usual type comes first, and then the resource that fits', function()
  local function accept(typed, label)
    type_text(typed)
    if typed ~= '' then
      press('<C-x><C-o>')
    end
    expect('(vim.fn.complete_info({ "matches" }).matches[1] or {}).abbr', label)
    press('<C-n><C-y>')
  end
  start_file('suggested.yaml')
  -- The file is not yet Heat's, so Neovim chooses the first suggestion by itself.
  press('<C-x><C-o>')
  expect('vim.fn.getline(1)', 'heat_template_version …')
  press('<C-y>')
  expect('{ vim.bo.filetype, vim.snippet.active() }', { 'yaml.heat', false })
  press('lan:<CR>type: OS::Neutron::Net<CR><C-d>range:<CR>type: ')
  accept('subnet', 'OS::Neutron::Subnet')
  accept('', 'get_resource: lan')
  h.eventually(function()
    return vim.list_slice(lines(), 7, 13)
  end, {
    'resources:',
    '  lan:',
    '    type: OS::Neutron::Net',
    '  range:',
    '    type: OS::Neutron::Subnet',
    '    properties:',
    '      network: {get_resource: lan}',
  })
  h.equal(lua('return vim.v.errmsg'), '')
end)

vim.fn.jobstop(editor)
