-- Goes to what one of Heat's error messages, or an address, is about.
local common = require('heat-ls.common')

local M = {}

---@param text string
local function locate(text)
  local clients = vim.lsp.get_clients({ name = 'heat_ls' })
  if #clients == 0 then
    return common.complain('the server is not running; open a template first')
  end
  local matches = {}
  for _, client in ipairs(clients) do
    local answer, problem = common.request(client, 'heat-ls/locate', { text = text })
    if not answer then
      return common.complain(problem)
    end
    vim.list_extend(matches, answer.matches)
  end
  if #matches == 0 then
    return common.complain('no stack of the workspace has what the text names')
  end
  local function label(match)
    return ('%s (%s)'):format(match.label, vim.fn.fnamemodify(vim.uri_to_fname(match.location.uri), ':.'))
  end
  common.choose(matches, 'Go to', label, function(match)
    vim.lsp.util.show_document(match.location, 'utf-16', { reuse_win = true })
    if not match.complete then
      common.complain(match.note)
    end
  end)
end

--- Takes the command's text, or its range, or else asks and offers the clipboard.
---@param call vim.api.keyset.create_user_command.command_args
function M.run(call)
  if call.args ~= '' then
    return locate(call.args)
  end
  if call.range > 0 then
    local from, to = vim.fn.getpos("'<"), vim.fn.getpos("'>")
    local is_selection = from[2] == call.line1 and to[2] == call.line2
    local lines = is_selection and vim.fn.getregion(from, to, { type = vim.fn.visualmode() }) or vim.fn.getline(call.line1, call.line2)
    return locate(table.concat(lines --[[@as string[] ]], '\n'))
  end
  local copied = vim.fn.getreg(vim.fn.has('clipboard') == 1 and '+' or '"')
  -- The prompt has one line, but a message that is taken as it is keeps its own.
  local default = vim.trim(copied):gsub('%s*\n%s*', ' ')
  vim.ui.input({ prompt = "Heat's message, or an address: ", default = default }, function(typed)
    if typed and typed ~= '' then
      locate(typed == default and copied or typed)
    end
  end)
end

return M
