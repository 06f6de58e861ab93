-- Bytes used in a fixed window.
-- KEYS: the usage, the knobs of its suffix, the knobs of all suffixes.
-- ARGV: the room needed, the bytes to add if there is that room, then the default bytes and window.
-- Returns: allowed, whether it is the window's first refusal, bytes used, the window's end in epoch
-- seconds, microseconds until then, and the bytes and window in force.
local needed, cost = tonumber(ARGV[1]), tonumber(ARGV[2])

local function knob(name, least, default)
  for level = 2, 3 do
    local value = tonumber(redis.call('HGET', KEYS[level], name))
    if value and value >= least and value % 1 == 0 then
      return value
    end
  end
  return tonumber(default)
end
local bytes, window = knob('bytes', -1, ARGV[3]), knob('window', 1, ARGV[4])

local clock = redis.call('TIME')
local second, micros = tonumber(clock[1]), tonumber(clock[2])
local ends = second - second % window + window
local usage = redis.call('HMGET', KEYS[1], 'ends', 'used', 'refused')
local used, refused = 0, 0
if tonumber(usage[1]) == ends then
  used, refused = tonumber(usage[2]), tonumber(usage[3])
end

local allowed = bytes == -1 or needed == 0 or used + needed <= bytes
local first = not allowed and refused == 0
if allowed then
  used = math.max(0, used + cost)
end
if first or (allowed and cost ~= 0) then
  redis.call('HSET', KEYS[1], 'ends', ends, 'used', used, 'refused', first and 1 or refused)
  redis.call('EXPIRE', KEYS[1], ends - second + 1)
end
return {allowed and 1 or 0, first and 1 or 0, used, ends, (ends - second) * 1e6 - micros, bytes, window}
