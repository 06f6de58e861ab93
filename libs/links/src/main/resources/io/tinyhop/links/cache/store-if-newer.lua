-- Stores a cached link, unless Redis holds that revision or a later one. So a slow reader
-- cannot undo a change, and no read extends an entry's life.
local key = KEYS[1]
local entry, lifetime_ms, revision_width = ARGV[1], ARGV[2], tonumber(ARGV[3])

local held = redis.call('GETRANGE', key, 0, revision_width - 1)
if held < string.sub(entry, 1, revision_width) then
  redis.call('SET', key, entry, 'PX', lifetime_ms)
end
