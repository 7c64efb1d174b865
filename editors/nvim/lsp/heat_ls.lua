---@type vim.lsp.Config
return {
  cmd = { 'heat-ls' },
  filetypes = { 'yaml.heat', 'json.heat', 'yaml', 'json' },
  init_options = { notifyAnalyzed = true },
  handlers = {
    ['workspace/codeLens/refresh'] = function(_, _, context)
      local client = vim.lsp.get_client_by_id(context.client_id)
      if client then
        require('heat-ls.lens').refresh(client)
      end
      return vim.NIL
    end,
    ['heat-ls/analyzed'] = function(_, _, context)
      local client = vim.lsp.get_client_by_id(context.client_id)
      if client then
        require('heat-ls.filetype').settle(client)
        require('heat-ls.scripts').refresh(client)
        require('heat-ls.user_data').refresh(client)
      end
    end,
  },
  capabilities = {
    -- Opens the list of completions again, after one such as "type: ".
    experimental = { triggerSuggest = true },
    workspace = { codeLens = { refreshSupport = true } },
  },
  commands = {
    ['editor.action.triggerSuggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
    ['heat-ls.showPlan'] = function()
      require('heat-ls').show_plan()
    end,
  },
  root_dir = function(buf, on_dir)
    -- An empty buffer is served so that it can offer a skeleton.
    if vim.endswith(vim.bo[buf].filetype, '.heat') or require('heat-ls.filetype').is_undecided(buf) then
      on_dir(vim.fs.root(buf, { '.heat-ls.yaml', '.git' }))
    end
  end,
}
