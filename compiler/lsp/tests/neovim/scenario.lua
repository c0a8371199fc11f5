-- An edit of a project from start to end, with Neovim's built-in client.
-- It runs in a copy of `project`, after the manual's settings.

local buf = vim.lsp.buf
local PATIENCE_MS = 60000
local PLAIN, SQUARES = 'shaders/sum.hlsl -T cs_6_6', 'shaders/sum.hlsl -T cs_6_6 -D SQUARES'

--- Waits until `look` returns `expected`.
local function expect(what, expected, look)
  local found
  local function is_met()
    found = look()
    return vim.deep_equal(found, expected)
  end
  if not vim.wait(PATIENCE_MS, is_met, 10) then
    error(('%s: expected %s, but found %s'):format(what, vim.inspect(expected), vim.inspect(found)), 2)
  end
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function assert_holds(text, parts)
  for _, part in ipairs(parts) do
    assert(text:find(part, 1, true), ('there is no "%s" in:\n%s'):format(part, text))
  end
end

--- Puts the cursor on the first match of `pattern`, and returns its row and its column in bytes, from 0.
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, 'nothing matches ' .. pattern)
  return vim.fn.line('.') - 1, vim.fn.col('.') - 1
end

local function replace(old, new)
  local row, column = go_to([[\V]] .. old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, { new })
end

--- A place, as the name of its file and the rest of its line.
local function place(buffer, row, column)
  vim.fn.bufload(buffer)
  local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
  return vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) .. ': ' .. line:sub(column + 1)
end

local function diagnostics()
  return vim.tbl_map(function(it) return place(it.bufnr, it.lnum, it.col) end, vim.diagnostic.get())
end

--- The text of the floating window that `open` brings up.
local function popup(open)
  open()
  expect('a popup', true, function() return vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview or -1) end)
  local text = text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
  return text
end

local function run_action(title)
  buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
end

local function dimmed_lines()
  local dimmed = {}
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local tokens = vim.lsp.semantic_tokens.get_at_pos(0, row - 1, math.max(#line - 1, 0)) or {}
    if tokens[1] and tokens[1].type == 'comment' then
      table.insert(dimmed, vim.trim(line))
    end
  end
  return dimmed
end

local exit, latest
vim.lsp.config('hlslc', {
  on_exit = function(code, signal) exit = { code = code, signal = signal } end,
  handlers = {
    ['textDocument/publishDiagnostics'] = function(error, params, context)
      latest = params.diagnostics
      vim.lsp.diagnostic.on_publish_diagnostics(error, params, context)
    end,
  },
})

-- Only the job list says where the header is.
vim.cmd.edit('shaders/sum.hlsl')
local shader = vim.api.nvim_get_current_buf()
local original = text_of(shader)
expect('the first variant', PLAIN, function() return vim.b.hlslc_variant end)
expect('the first diagnostics', {}, function() return latest end)
local client = vim.lsp.get_clients({ name = 'hlslc' })[1]

-- An error, and its quick fix. Before it on the line are characters of two UTF-16 units.
replace('= node->weight', '= node->wieght')
expect('the error', { 'sum.hlsl: wieght;' }, diagnostics)
go_to('wieght')
run_action('Change to `weight`')
expect('the mended text', original, function() return text_of(shader) end)
expect('the diagnostics after the fix', {}, diagnostics)

-- Completion in an unfinished statement, which a directive follows.
replace('= node->weight;', '= node-> ')
go_to([[= node->\zs ]])
local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
local items = client:request_sync('textDocument/completion', cursor, PATIENCE_MS, shader).result.items
local labels = vim.tbl_map(function(item) return item.label end, items)
assert(vim.deep_equal(vim.fn.sort(labels), { 'next', 'weight' }), vim.inspect(labels))
replace('= node-> ', '= node->weight;')

go_to([[amount, \zs3]])
assert_holds(popup(buf.signature_help), { 'uint scaled(uint value, uint factor)' })

go_to([[<\zsNode]])
assert_holds(popup(buf.hover):gsub(' +', ' '), { 'size 16, alignment 8', '8 4 4 8 uint weight' })
go_to([[= node->\zsweight]])
assert_holds(popup(buf.hover), { 'Offset 8, size 4' })
go_to('total')
assert_holds(popup(buf.hover), { 'Set 0, binding 12' })

-- The header is checked as a part of the shader.
go_to([[= node->\zsweight]])
buf.definition()
expect('the definition', 'list.hlsli: weight;', function() return place(0, vim.fn.line('.') - 1, vim.fn.col('.') - 1) end)
local header = vim.api.nvim_get_current_buf()
expect("the header's variant", PLAIN, function() return vim.b.hlslc_variant end)
expect('the inlay hints', { '2: offset 0', '3: offset 8', '6: offset 0' }, function()
  return vim.fn.sort(vim.tbl_map(function(it)
    return it.inlay_hint.position.line + 1 .. ': ' .. it.inlay_hint.label
  end, vim.lsp.inlay_hint.get({ bufnr = header })))
end)

-- References and renames reach the other variant, and a shader that is not open.
local references
buf.references(nil, { on_list = function(list)
  references = vim.fn.sort(vim.tbl_map(function(it)
    return ('%s:%d: %s'):format(vim.fs.basename(it.filename), it.lnum, it.text:sub(it.col))
  end, list.items))
end })
local uses = { 'clear.hlsl:5: weight = 0;', 'list.hlsli:3: weight;', 'sum.hlsl:10: weight;', 'sum.hlsl:8: weight;' }
expect('the references', uses, function() return references end)

local renamed = {}
for _, file in ipairs({ 'include/list.hlsli', 'shaders/sum.hlsl', 'shaders/clear.hlsl' }) do
  renamed[file] = table.concat(vim.fn.readfile(file), '\n'):gsub('weight', 'mass')
end
buf.rename('mass')
for file, text in pairs(renamed) do
  expect('the renamed ' .. file, text, function() return text_of(vim.fn.bufadd(file)) end)
end

-- The other variant dims the other branch.
vim.api.nvim_set_current_buf(shader)
expect('the dimmed branch', { 'total[0] += amount * node->mass;' }, dimmed_lines)
local offered
vim.ui.select = function(choices, options, choose)
  offered = vim.tbl_map(options.format_item, choices)
  choose(choices[2])
end
run_action('Variant: ' .. PLAIN)
expect('the variants', { PLAIN, SQUARES }, function() return offered end)
expect('the picked variant', SQUARES, function() return vim.b.hlslc_variant end)
expect('the other dimmed branch', { 'total[0] += scaled(amount, 3);' }, dimmed_lines)
expect('the last diagnostics', {}, diagnostics)

-- The module is of the unsaved buffers and the picked variant, and the manual's flags set its version.
run_action('Show SPIR-V')
expect('the listing', 'sum.hlsl.spvasm', function() return vim.fn.expand('%:t') end)
local listing = vim.api.nvim_buf_get_name(0)
assert_holds(text_of(0), { 'Version: 1.6', 'OpEntryPoint GLCompute', 'Binding 12', '"mass"' })
assert(not text_of(0):find('OpConstant %%uint 3\n'), 'the listing is of the first variant')

client:stop()
expect('the exit', { code = 0, signal = 0 }, function() return exit end)
assert(not vim.uv.fs_stat(listing), 'the listing is left behind')
