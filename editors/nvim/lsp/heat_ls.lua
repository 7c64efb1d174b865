---@type vim.lsp.Config
return {
  cmd = { 'heat-ls' },
  filetypes = { 'yaml.heat', 'json.heat', 'yaml' },
  -- Opens the list of completions again, after one such as "type: ".
  capabilities = { experimental = { triggerSuggest = true } },
  commands = {
    ['editor.action.triggerSuggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
  },
  root_dir = function(buf, on_dir)
    -- Of plain YAML only an empty buffer is served, so that it can offer a skeleton.
    local empty = vim.api.nvim_buf_line_count(buf) == 1 and vim.fn.getbufoneline(buf, 1) == ''
    if vim.bo[buf].filetype ~= 'yaml' or empty then
      on_dir(vim.fs.root(buf, { '.heat-ls.yaml', '.git' }))
    end
  end,
}
