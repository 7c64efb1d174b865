-- Drives the editor's own commands across a parent, a child and an environment.
local h = dofile(vim.fs.dirname(arg[0]) .. '/harness.lua')

local function here()
  return { vim.fn.expand('%:t'), vim.fn.expand('<cword>') }
end

--- Completes at the end of the cursor's line with the item that has a label.
local function complete(label)
  local row, line = vim.fn.line('.') - 1, vim.fn.getline('.')
  local answer = h.request('textDocument/completion', {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = row, character = #line },
  })
  local item = vim.iter(answer.items):find(function(candidate)
    return candidate.label == label
  end)
  local edit = assert(item, vim.inspect(answer)).textEdit
  vim.lsp.util.apply_text_edits({ { range = edit.range, newText = '' } }, vim.api.nvim_get_current_buf(), 'utf-16')
  vim.o.virtualedit = 'onemore'
  vim.api.nvim_win_set_cursor(0, { row + 1, edit.range.start.character })
  vim.snippet.expand(edit.newText)
  vim.snippet.stop()
end

h.open('main.yaml')
h.equal(h.findings('main.yaml'), {})

h.test("completion offers a child's parameter in the parent", function()
  h.replace('https_port: 443', 'htt')
  complete('https_port')
  h.equal(vim.trim(vim.fn.getline('.')), 'https_port:')
  vim.fn.setline('.', '      https_port: 443')
  h.equal(h.findings('main.yaml'), {})
end)

h.test("completion offers the parent's parameter in an environment", function()
  h.open('large.env')
  h.replace('flavor: m1.xlarge', 'fla')
  complete('flavor')
  h.equal(vim.trim(vim.fn.getline('.')), 'flavor:')
  vim.fn.setline('.', '  flavor: m1.xlarge')
end)

h.test("hover in the child shows the environment's value", function()
  h.open('web.yaml')
  h.request('heat-ls/settle')
  h.go('get_param: image')
  vim.cmd.normal('W')
  vim.lsp.buf.hover()
  h.eventually(function()
    return vim.b.lsp_floating_preview ~= nil
  end, true)
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), '\n')
  assert(shown:find('debian-12', 1, true), shown)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end)

h.test('definition leads from an environment to the parent, and from there to the child', function()
  h.open('small.env')
  h.go('image')
  vim.lsp.buf.definition()
  h.eventually(here, { 'main.yaml', 'image' })
  h.go('https_port')
  vim.lsp.buf.definition()
  h.eventually(here, { 'web.yaml', 'https_port' })
end)

h.test("renaming a child's parameter reaches the parent", function()
  vim.lsp.buf.rename('tls_port')
  h.eventually(function()
    return { h.has('tls_port: 443', 'main.yaml'), h.has('https_port', 'web.yaml') }
  end, { true, false })
  h.equal(h.findings('main.yaml'), {})
end)

h.test("renaming the parent's parameter reaches the environments", function()
  h.open('main.yaml')
  h.go('image:')
  vim.lsp.buf.rename('base_image')
  h.eventually(function()
    return { h.has('image: {get_param: base_image}'), h.has('base_image: debian-12', 'small.env'), h.has('base_image:', 'large.env') }
  end, { true, true, true })
  h.equal({ h.findings('main.yaml'), h.findings('small.env') }, { {}, {} })
end)

h.test('a quick fix in the parent declares a parameter in the child', function()
  h.replace('tls_port: 443', 'zone: east\n      tls_port: 443')
  h.equal(h.findings('main.yaml'), { 'unknown-property: zone' })
  h.go('zone')
  h.will_choose('Declare')
  vim.lsp.buf.code_action()
  h.eventually(function()
    return h.has('  zone:', 'web.yaml')
  end, true)
  h.equal(h.findings('main.yaml'), {})
end)

h.test('a quick fix mends a name in an environment', function()
  h.open('large.env')
  h.replace('flavor', 'flavour')
  h.equal(#h.findings('large.env'), 1)
  h.will_choose('flavor')
  vim.lsp.buf.code_action()
  h.eventually(function()
    return h.has('flavor: m1.xlarge')
  end, true)
  h.equal(h.findings('large.env'), {})
end)
