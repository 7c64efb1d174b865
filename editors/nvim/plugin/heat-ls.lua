if vim.g.loaded_heat_ls then
  return
end
vim.g.loaded_heat_ls = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('heat-ls needs Neovim 0.11 or newer', vim.log.levels.WARN)
  return
end

local function detect(_, buf)
  return require('heat-ls.filetype').detect(buf)
end

-- Under the usual names the content outranks Neovim's own guess. Under any other
-- it counts last, so that a README which quotes a template stays Markdown.
local patterns = { ['.+'] = { detect, { priority = -math.huge } } }
for _, extension in ipairs({ 'ya?ml', 'json', 'template', 'hot', 'env' }) do
  patterns['.*%.' .. extension] = { detect, { priority = 10 } }
end
vim.filetype.add({ filename = { ['.heat-ls.yaml'] = 'yaml.heat' }, pattern = patterns })

local group = vim.api.nvim_create_augroup('heat-ls', {})

vim.api.nvim_create_autocmd({ 'FocusGained', 'ShellCmdPost', 'TermLeave', 'BufWritePost' }, {
  group = group,
  desc = 'Have heat-ls look for changes on disk, which Neovim may not watch',
  callback = function()
    for _, client in ipairs(vim.lsp.get_clients({ name = 'heat_ls' })) do
      client:notify('workspace/didChangeWatchedFiles', { changes = {} })
    end
  end,
})

vim.api.nvim_create_autocmd({ 'InsertLeave', 'BufWritePost' }, {
  group = group,
  desc = 'Notice that a new file has become a Heat file',
  callback = function(event)
    local options = vim.bo[event.buf]
    if options.buftype == '' and vim.list_contains({ '', 'yaml', 'json', 'env' }, options.filetype) then
      local filetype = detect(event.file, event.buf)
      if filetype then
        options.filetype = filetype
      end
    end
  end,
  nested = true,
})

vim.api.nvim_create_autocmd({ 'BufReadPost', 'FileType' }, {
  group = group,
  desc = 'Attach heat-ls to a script that a template reads',
  callback = function(event)
    -- Later, since Neovim first detaches a server whose file types do not match.
    vim.schedule(function()
      require('heat-ls.scripts').open(event.buf)
    end)
  end,
})

for command, setting in pairs({ HeatVariant = 'variant', HeatRelease = 'release' }) do
  vim.api.nvim_create_user_command(command, function(call)
    require('heat-ls').select(setting, call.fargs[1])
  end, {
    nargs = '?',
    desc = 'Choose the ' .. setting .. ' that heat-ls checks',
    complete = function(typed)
      return vim.tbl_filter(function(name)
        return vim.startswith(name, typed)
      end, require('heat-ls').choices(setting))
    end,
  })
end

vim.api.nvim_create_user_command('HeatResolved', function()
  require('heat-ls').show_resolved()
end, { desc = 'Show the template with its functions resolved' })

vim.api.nvim_create_user_command('HeatPlan', function(call)
  require('heat-ls').show_plan(call.fargs[1])
end, { nargs = '?', desc = 'Show what an update from HEAD, or from another revision, does' })

vim.api.nvim_create_user_command('HeatUserData', function(call)
  require('heat-ls.user_data').show(call.fargs[1])
end, {
  nargs = '?',
  desc = "Show one server's final user data",
  complete = function(typed)
    return vim.tbl_filter(function(address)
      return vim.startswith(address, typed)
    end, require('heat-ls.user_data').addresses())
  end,
})

vim.api.nvim_create_user_command('HeatLocate', function(call)
  require('heat-ls.locate').run(call)
end, { nargs = '?', range = true, desc = "Go to what one of Heat's error messages, or an address, is about" })

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  desc = 'Show what an update does in code lenses',
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'heat_ls' then
      require('heat-ls.lens').attach(event.buf)
    end
  end,
})

vim.lsp.enable('heat_ls')
