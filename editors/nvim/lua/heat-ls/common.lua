-- What the commands share: asking the server, and showing its answers.
local M = {}

local timeout_ms = 5000

---@return vim.lsp.Client?
function M.attached_client()
  return vim.lsp.get_clients({ name = 'heat_ls', bufnr = 0 })[1]
end

function M.complain(message)
  vim.notify('heat-ls: ' .. message, vim.log.levels.WARN)
end

---@param client vim.lsp.Client
---@return table? result
---@return string? problem
function M.request(client, method, params)
  local response, problem = client:request_sync(method, params, timeout_ms)
  if not response or response.err then
    return nil, response and response.err.message or problem or 'the server has stopped'
  end
  return response.result
end

--- Asks the server about the current buffer.
---@param more table? Further parameters.
---@return table? result
---@return string? problem
function M.ask(method, more)
  local client = M.attached_client()
  if not client then
    return nil, 'the server is not attached to this buffer; see :checkhealth heat-ls'
  end
  return M.request(client, method, vim.tbl_extend('force', { textDocument = vim.lsp.util.make_text_document_params() }, more or {}))
end

--- Takes the only item, or the one that the user chooses.
---@generic T
---@param items T[]
---@param prompt string
---@param label fun(item: T): string
---@param take fun(item: T)
function M.choose(items, prompt, label, take)
  if #items == 1 then
    return take(items[1])
  end
  vim.ui.select(items, { prompt = prompt, format_item = label }, function(item)
    if item then
      take(item)
    end
  end)
end

--- Fills a read-only buffer.
---@param buf integer
---@param text string
function M.set_text(buf, text)
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, vim.split(text:gsub('\r?\n$', ''), '\r?\n'))
  vim.bo[buf].modifiable = false
end

--- Opens a read-only text in a split.
---@param text string
---@param filetype string
---@return integer buf
function M.open_text(text, filetype)
  local buf = vim.api.nvim_create_buf(false, true)
  M.set_text(buf, text)
  vim.bo[buf].filetype = filetype
  vim.bo[buf].bufhidden = 'wipe'
  vim.api.nvim_open_win(buf, true, { vertical = true })
  return buf
end

return M
