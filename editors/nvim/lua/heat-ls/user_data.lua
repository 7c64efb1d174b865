-- Shows one server's final user data in a split, which follows edits.
local common = require('heat-ls.common')

local M = {}

--- The open splits, by buffer.
---@type table<integer, { client: vim.lsp.Client, params: table, turn: table? }>
local views = {}

---@param text string
---@return string
local function filetype_of(text)
  return vim.startswith(text, '#cloud-config') and 'yaml' or vim.filetype.match({ contents = vim.split(text, '\n') }) or ''
end

--- Opens the user data of a server that the current file has a part in.
---@param address string? With none, the server at the cursor, or else a menu.
function M.show(address)
  local position = not address and vim.lsp.util.make_position_params(0, 'utf-16').position or nil
  local servers, problem = common.ask('heat-ls/servers', { position = position })
  if not servers then
    return common.complain(problem)
  end
  servers = vim.tbl_filter(function(server)
    return not address or server.address == address
  end, servers)
  if #servers == 0 then
    return common.complain('this file has a part in no ' .. (address and 'such ' or '') .. 'server with user data')
  end
  local client, document = assert(common.attached_client()), vim.lsp.util.make_text_document_params()
  local function label(server)
    return ('%s (%s)'):format(server.address, server.stack)
  end
  common.choose(servers, 'Show the user data of', label, function(server)
    local params = { textDocument = document, server = server }
    local data, refusal = common.request(client, 'heat-ls/userData', params)
    if not data then
      return common.complain(refusal)
    end
    views[common.open_text(data.text, filetype_of(data.text))] = { client = client, params = params }
  end)
end

--- Lists the addresses that show takes.
---@return string[]
function M.addresses()
  local addresses = {}
  for _, server in ipairs(common.ask('heat-ls/servers') or {}) do
    if not vim.list_contains(addresses, server.address) then
      addresses[#addresses + 1] = server.address
    end
  end
  return addresses
end

--- Brings a client's splits up to date.
---@param client vim.lsp.Client
function M.refresh(client)
  for buf, view in pairs(views) do
    if not vim.api.nvim_buf_is_valid(buf) then
      views[buf] = nil
    elseif view.client == client then
      local turn = {}
      view.turn = turn
      client:request('heat-ls/userData', view.params, function(refusal, data)
        if view.turn == turn and vim.api.nvim_buf_is_valid(buf) then
          common.set_text(buf, data and data.text or '# ' .. refusal.message)
        end
      end)
    end
  end
end

return M
