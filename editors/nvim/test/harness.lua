-- What the tests share. Each test file has its own Neovim and its own copy of editors/testdata/site.
local M = {}

-- Only keeps a broken test from hanging.
local patience_ms = tonumber(vim.env.PATIENCE or 60) * 1000

vim.lsp.config('heat_ls', { cmd = { vim.fs.abspath(vim.env.HEAT_LS) } })
vim.cmd.cd(vim.fn.fnameescape(vim.env.STACK))
vim.o.report = 9999
vim.opt.shortmess:append('FW')

function M.test(name, body)
  body()
  io.stdout:write('ok  ', name, '\n')
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

--- Waits until get returns want.
function M.eventually(get, want)
  vim.wait(patience_ms, function()
    return vim.deep_equal(get(), want)
  end, 10)
  M.equal(get(), want)
end

local function client()
  return vim.lsp.get_clients({ name = 'heat_ls', bufnr = 0 })[1]
end

--- Edits a Heat file, and waits for the server to attach.
function M.open(name)
  vim.cmd.edit(name)
  M.eventually(function()
    return client() ~= nil
  end, true)
end

function M.request(method, params)
  local response = assert(client():request_sync(method, params, patience_ms))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

function M.text(name)
  local buf = name and vim.fn.bufadd(name) or vim.api.nvim_get_current_buf()
  vim.fn.bufload(buf)
  return table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), '\n')
end

--- Says whether a buffer, by default the current one, holds a text.
function M.has(part, name)
  return M.text(name):find(part, 1, true) ~= nil
end

--- Puts the cursor at the start of the first occurrence of a text.
function M.go(part)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local column = line:find(part, 1, true)
    if column then
      vim.api.nvim_win_set_cursor(0, { row, column - 1 })
      return row - 1, column - 1
    end
  end
  error(('the buffer has no "%s"'):format(part), 2)
end

function M.replace(old, new)
  local row, column = M.go(old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, vim.split(new, '\n'))
end

--- Lists the errors and warnings of a file as "code: underlined text", once the server has settled.
function M.findings(name)
  M.request('heat-ls/settle')
  local buf = vim.fn.bufadd(name)
  vim.fn.bufload(buf)
  return vim.tbl_map(function(d)
    return d.code .. ': ' .. table.concat(vim.api.nvim_buf_get_text(buf, d.lnum, d.col, d.end_lnum, d.end_col, {}), '\n')
  end, vim.diagnostic.get(buf, { severity = { min = vim.diagnostic.severity.WARN } }))
end

--- Makes the next menu choose the first entry that holds a text, and returns the list that gets its entries.
function M.will_choose(part)
  local labels = {}
  vim.ui.select = function(items, options, choose) ---@diagnostic disable-line: duplicate-set-field
    vim.list_extend(labels, vim.tbl_map(options.format_item, items))
    for i, label in ipairs(labels) do
      if label:find(part, 1, true) then
        return choose(items[i], i)
      end
    end
    error(('no "%s" among %s'):format(part, vim.inspect(labels)))
  end
  return labels
end

return M
