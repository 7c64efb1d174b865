-- By default Neovim writes the first suggestion into the text as soon as a list opens.
if vim.go.completeopt == vim.api.nvim_get_option_info2('completeopt', {}).default then
  vim.bo.completeopt = vim.go.completeopt .. ',menuone,noselect'
  vim.b.undo_ftplugin = (vim.b.undo_ftplugin and vim.b.undo_ftplugin .. ' | ' or '') .. 'setlocal completeopt<'
end
