-- Attaches the server to the scripts that templates read, whatever their file type, and to no others.
local M = {}

-- How far a script that is opened first looks for a template that names it.
local max_entries, max_templates, max_bytes = 2000, 200, 512 * 1024

--- The scripts of each client, as a set of paths.
---@type table<vim.lsp.Client, table<string, true>>
local scripts = setmetatable({}, { __mode = 'k' })

---@param client vim.lsp.Client
---@param buf integer
local function settle(client, buf)
  if not vim.api.nvim_buf_is_loaded(buf) or vim.bo[buf].buftype ~= '' then
    return
  end
  local is_script = (scripts[client] or {})[vim.fs.normalize(vim.api.nvim_buf_get_name(buf))]
  local is_attached = vim.lsp.buf_is_attached(buf, client.id)
  if is_script and not is_attached then
    vim.b[buf].heat_ls_script_of = client.id
    vim.lsp.buf_attach_client(buf, client.id)
  elseif not is_script and is_attached and vim.b[buf].heat_ls_script_of == client.id then
    vim.b[buf].heat_ls_script_of = nil
    if not vim.endswith(vim.bo[buf].filetype, '.heat') then
      vim.lsp.buf_detach_client(buf, client.id)
    end
  end
end

--- Asks which files are scripts now.
---@param client vim.lsp.Client
function M.refresh(client)
  client:request('heat-ls/scripts', vim.empty_dict(), function(_, uris)
    if uris then
      scripts[client] = {}
      for _, uri in ipairs(uris) do
        scripts[client][vim.fs.normalize(vim.uri_to_fname(uri))] = true
      end
      for _, buf in ipairs(vim.api.nvim_list_bufs()) do
        settle(client, buf)
      end
    end
  end)
end

---@param path string
---@param script string
local function names_script(path, script)
  local file = io.open(path, 'rb')
  if not file then
    return false
  end
  local text = file:read(max_bytes) or ''
  file:close()
  return text:find('heat_template_version', 1, true) ~= nil and text:find(vim.fs.basename(script), 1, true) ~= nil
end

--- Looks in the script's folder, the one above it, and their subfolders.
---@param script string
---@param root string
local function is_named_nearby(script, root)
  local folder = vim.fs.dirname(script)
  local top = folder == root and root or vim.fs.dirname(folder)
  local entries, templates = 0, 0
  local function is_plain(name)
    return not vim.startswith(name, '.') and name ~= 'node_modules'
  end
  for name, kind in vim.fs.dir(top, { depth = 2, skip = is_plain }) do
    entries = entries + 1
    if kind == 'file' and vim.list_contains({ 'yaml', 'yml', 'hot', 'template' }, name:match('%.(%w+)$')) then
      templates = templates + 1
      if names_script(vim.fs.joinpath(top, name), script) then
        return true
      end
    end
    if entries >= max_entries or templates >= max_templates then
      break
    end
  end
  return false
end

--- Attaches a running server to a script, or starts one for a script that a template nearby names.
---@param buf integer
function M.open(buf)
  if not vim.api.nvim_buf_is_loaded(buf) or vim.bo[buf].buftype ~= '' then
    return
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'heat_ls' })) do
    settle(client, buf)
  end
  local first_line = vim.fn.getbufoneline(buf, 1)
  if not (vim.bo[buf].filetype == 'sh' or vim.startswith(first_line, '#cloud-config')) then
    return
  end
  local root = vim.fs.root(buf, { '.heat-ls.yaml', '.git' })
  local is_served = vim.iter(vim.lsp.get_clients({ name = 'heat_ls', _uninitialized = true })):any(function(client)
    return client.root_dir == root
  end)
  local is_enabled = not vim.lsp.is_enabled or vim.lsp.is_enabled('heat_ls') -- 0.11.0 cannot say
  if root and not is_served and is_enabled and is_named_nearby(vim.fs.normalize(vim.api.nvim_buf_get_name(buf)), root) then
    vim.lsp.start(vim.tbl_extend('force', vim.deepcopy(vim.lsp.config.heat_ls), { root_dir = root }), { attach = false, silent = true })
  end
end

return M
