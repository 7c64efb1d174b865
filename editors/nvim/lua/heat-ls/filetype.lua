-- Recognises Heat's files by their top-level keys, since their names say nothing.
local M = {}

-- Enough for a licence header and a long description above the version.
local lines_read = 1000

-- No other tool has these. Many have "parameters".
local certain_keys = {
  'heat_template_version',
  'HeatTemplateFormatVersion',
  'AWSTemplateFormatVersion',
  'parameter_defaults',
  'parameter_merge_strategies',
  'resource_registry',
  'encrypted_param_names',
}

---@param lines string[]
---@return string[]
local function yaml_keys(lines)
  local keys, top = {}, nil
  for _, line in ipairs(lines) do
    local indent, key = line:match([[^( *)["']?([%w_][%w_.-]*)["']? *:]])
    top = top or indent
    if key and indent == top then
      keys[#keys + 1] = key
    end
  end
  return keys
end

---@param text string
---@return string[]
local function json_keys(text)
  local keys, depth = {}, 0
  for between, name, colon in text:gsub('\\.', ''):gmatch('([^"]*)"([^"]*)"%s*(:?)') do
    depth = depth + select(2, between:gsub('[{[]', '')) - select(2, between:gsub('[]}]', ''))
    if depth == 1 and colon == ':' then
      keys[#keys + 1] = name
    end
  end
  return keys
end

---@param buf integer
---@return string[] keys
---@return 'yaml'|'json' format
local function top_keys(buf)
  local lines = vim.api.nvim_buf_get_lines(buf, 0, lines_read, false)
  local text = table.concat(lines, '\n')
  if text:find('^%s*{%s*"') then
    return json_keys(text), 'json'
  end
  return yaml_keys(lines), 'yaml'
end

--- Says whether a buffer is empty or may be an environment, which only the server can tell.
---@param buf integer
function M.is_undecided(buf)
  local empty = vim.api.nvim_buf_line_count(buf) == 1 and vim.fn.getbufoneline(buf, 1) == ''
  local keys = top_keys(buf)
  return empty and vim.bo[buf].filetype == 'yaml' or #keys > 0 and vim.iter(keys):all(function(key)
    return key == 'parameters' or key == 'event_sinks'
  end)
end

--- Returns "yaml.heat" or "json.heat" for a template or an environment.
---@param buf integer?
---@return string?
function M.detect(buf)
  if not buf or not vim.api.nvim_buf_is_loaded(buf) then
    return nil
  end
  local keys, format = top_keys(buf)
  local certain = vim.iter(keys):any(function(key)
    return vim.list_contains(certain_keys, key)
  end)
  -- No dotenv file has a key with a colon, so that name settles it.
  if certain or vim.endswith(vim.api.nvim_buf_get_name(buf), '.env') and #keys > 0 and M.is_undecided(buf) then
    return format .. '.heat'
  end
end

--- Retypes the buffers that were undecided, once the server is sure of them.
---@param client vim.lsp.Client
function M.settle(client)
  for buf in pairs(client.attached_buffers) do
    local filetype = vim.bo[buf].filetype
    if filetype == 'yaml' or filetype == 'json' then
      client:request('heat-ls/status', { textDocument = vim.lsp.util.make_text_document_params(buf) }, function(_, status)
        if status and status.kind ~= 'foreign' and not status.ambiguous and vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].filetype == filetype then
          vim.bo[buf].filetype = filetype .. '.heat'
        end
      end, buf)
    end
  end
end

return M
