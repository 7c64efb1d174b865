-- Recognises Heat's files by their top-level keys, since their names say nothing.
local M = {}

-- Enough for a licence header and a long description above the version.
local lines_read = 1000

local version_keys = { 'heat_template_version', 'HeatTemplateFormatVersion', 'AWSTemplateFormatVersion' }

local environment_keys = {
  'parameters',
  'parameter_defaults',
  'parameter_merge_strategies',
  'resource_registry',
  'encrypted_param_names',
  'event_sinks',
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

---@param keys string[]
local function is_heat(keys)
  local function among(names)
    return function(key)
      return vim.list_contains(names, key)
    end
  end
  return vim.iter(keys):any(among(version_keys))
    or vim.iter(keys):any(among({ 'resource_registry', 'parameter_defaults' }))
    or #keys > 0 and vim.iter(keys):all(among(environment_keys))
end

--- Returns "yaml.heat" or "json.heat" for a template or an environment.
---@param buf integer?
---@return string?
function M.detect(buf)
  if not buf or not vim.api.nvim_buf_is_loaded(buf) then
    return nil
  end
  local lines = vim.api.nvim_buf_get_lines(buf, 0, lines_read, false)
  local text = table.concat(lines, '\n')
  if text:find('^%s*{%s*"') then
    return is_heat(json_keys(text)) and 'json.heat' or nil
  end
  return is_heat(yaml_keys(lines)) and 'yaml.heat' or nil
end

return M
