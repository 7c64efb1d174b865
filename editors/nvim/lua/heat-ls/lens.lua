-- Keeps the code lenses up to date, unless vim.g.heat_ls_lens is false.
local M = {}

local codelens = vim.lsp.codelens

---@param buf integer
function M.attach(buf)
  if vim.g.heat_ls_lens == false then
    return
  elseif codelens.enable then
    codelens.enable(true, { bufnr = buf })
  else
    codelens.refresh({ bufnr = buf })
  end
end

--- Neovim 0.11 knows no request to refresh, and 0.12 drops it in a buffer that was ever edited.
--- It does follow a buffer's own edits, for which starting afresh would only flicker.
---@param client vim.lsp.Client
function M.refresh(client)
  for buf in pairs(client.attached_buffers) do
    local version = vim.lsp.util.buf_versions[buf]
    if not codelens.enable then
      M.attach(buf)
    elseif codelens.is_enabled({ bufnr = buf }) and (vim.b[buf].heat_ls_lens_version or version) == version then
      codelens.enable(false, { bufnr = buf })
      codelens.enable(true, { bufnr = buf })
    end
    vim.b[buf].heat_ls_lens_version = version
  end
end

return M
