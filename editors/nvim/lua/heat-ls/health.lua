local M = {}

local function check_binary()
  local command = vim.lsp.config.heat_ls.cmd[1]
  local path = vim.fn.exepath(command)
  if path == '' then
    return vim.health.error(('cannot find the program "%s"'):format(command), {
      "Put heat-ls on PATH, or call vim.lsp.config('heat_ls', { cmd = { '/path/to/heat-ls' } }).",
    })
  end
  local ran, result = pcall(function()
    return vim.system({ path, 'version' }, { text = true }):wait(10000)
  end)
  if ran and result.code == 0 then
    vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(('"%s version" fails: %s'):format(path, ran and result.stderr or result))
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = 'heat_ls' })
  if #clients == 0 then
    vim.health.info('no server is running; one starts when a Heat file is opened')
  end
  for _, client in ipairs(clients) do
    local folder = client.root_dir or 'files outside a project'
    local response = client:request_sync('heat-ls/status', vim.empty_dict(), 5000)
    if response and response.result then
      local variant = response.result.variant ~= '' and ', variant ' .. response.result.variant or ''
      vim.health.ok(('serving %s with release %s%s'):format(folder, response.result.release, variant))
    else
      vim.health.error(('the server for %s does not answer'):format(folder), { 'See ' .. vim.lsp.log.get_filename() })
    end
  end
end

function M.check()
  vim.health.start('heat-ls')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('heat-ls needs Neovim 0.11 or newer')
  end
  check_binary()
  check_clients()
end

return M
