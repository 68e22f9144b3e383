-- Edits docs/dsn.md through Neovim's own client, and prints what it was told.
local function await(what, isDone)
  assert(vim.wait(60000, isDone, 10), "waited in vain for " .. what)
end

local function ask(method, line, column, more)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  return assert(answer.result, vim.inspect(answer))
end

local function session()
  vim.o.virtualedit = "onemore"
  local buffer = vim.api.nvim_get_current_buf()
  local isReady = false
  local start = vim.lsp.start or vim.lsp.start_client
  local client = start({ cmd = { "tracemark", "lsp" }, root_dir = vim.fn.getcwd(), on_attach = function() isReady = true end })
  vim.lsp.buf_attach_client(buffer, client)
  await("the server", function() return isReady end)

  local mistyped = "Über 😀 REQ-77."
  vim.api.nvim_buf_set_lines(buffer, 1, 1, true, { mistyped })
  await("a diagnostic", function() return #vim.diagnostic.get(buffer) > 0 end)
  local found = vim.diagnostic.get(buffer)[1]
  print("underlined: " .. mistyped:sub(found.col + 1, found.end_col))
  vim.api.nvim_buf_set_lines(buffer, 1, 2, true, {})

  local unfinished = "Satisfies: REQ-1, rin"
  vim.api.nvim_buf_set_lines(buffer, 4, 5, true, { unfinished })
  local offer = ask("completion", 5, #unfinished).items[1]
  print("offered: " .. offer.label)
  vim.lsp.util.apply_text_edits({ offer.textEdit }, buffer, "utf-16")

  local place = ask("definition", 3, #"Über 😀 RE")[1]
  print("defined at: " .. vim.fn.fnamemodify(vim.uri_to_fname(place.uri), ":t") .. ":" .. place.range.start.line + 1)

  vim.lsp.util.apply_workspace_edit(ask("rename", 3, #"Über 😀 RE", { newName = "REQ-2" }), "utf-16")
  await("no diagnostic", function() return #vim.diagnostic.get(buffer) == 0 end)
  vim.cmd("wall")
end

local isDone, failure = pcall(session)
if not isDone then
  print(failure)
  vim.cmd("cquit")
end
vim.cmd("qall!")
