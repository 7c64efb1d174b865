local common = require('heat-ls.common')
local ask, attached_client, complain, open_text = common.ask, common.attached_client, common.complain, common.open_text

local M = {}

--- What an empty setting means.
local unset = { variant = '(all variants)', release = '(as in .heat-ls.yaml, or the newest)' }

---@param client vim.lsp.Client
---@param setting string
---@param value string
local function configure(client, setting, value)
  client.settings = vim.tbl_deep_extend('force', client.settings, { ['heat-ls'] = { [setting] = value } })
  client:notify('workspace/didChangeConfiguration', { settings = client.settings })
end

--- Lists the values that a setting can have.
---@param setting 'variant'|'release'
---@return string[]
function M.choices(setting)
  local status = ask('heat-ls/status')
  return status and status[setting .. 's'] or {}
end

--- Changes a setting for this session, and asks for the value if none is given.
---@param setting 'variant'|'release'
---@param name string?
function M.select(setting, name)
  local status, problem = ask('heat-ls/status')
  if not status then
    return complain(problem)
  end
  local client = assert(attached_client())
  local function apply(choice)
    if choice then
      configure(client, setting, choice == unset[setting] and '' or choice)
    end
  end
  local choices = status[setting .. 's']
  if name then
    apply(name)
  elseif #choices == 0 then
    complain('there is no variant to choose; name some in .heat-ls.yaml')
  else
    vim.ui.select(vim.list_extend({ unset[setting] }, choices), {
      prompt = 'Heat ' .. setting,
      format_item = function(choice)
        local code_name = setting == 'release' and (status.codeNames or {})[choice]
        return choice .. (code_name and ' ' .. code_name or '') .. (choice == status[setting] and ' (in use)' or '')
      end,
    }, apply)
  end
end

--- Opens the current template, with its functions resolved, in a split.
function M.show_resolved()
  local resolved, problem = ask('heat-ls/resolved')
  if not resolved then
    return complain(problem)
  end
  open_text(resolved.text, 'yaml')
end

--- Opens in a split what an update does to the current file's stacks. <CR> on a cause goes to its edit.
---@param revision string? The one to plan from, which also holds for the lenses from now on.
function M.show_plan(revision)
  local client = attached_client()
  if client and revision then
    configure(client, 'planFrom', revision)
  end
  local plan, problem = ask('heat-ls/plan')
  if not plan then
    return complain(problem)
  end
  local source = vim.api.nvim_get_current_win()
  local buf = open_text(plan.text, '')
  vim.keymap.set('n', '<CR>', function()
    for _, link in ipairs(plan.links) do
      if link.line == vim.fn.line('.') - 1 then
        if vim.api.nvim_win_is_valid(source) then
          vim.api.nvim_set_current_win(source)
        end
        return vim.lsp.util.show_document(link.location, 'utf-16')
      end
    end
  end, { buffer = buf, desc = 'Go to the edit' })
end

return M
