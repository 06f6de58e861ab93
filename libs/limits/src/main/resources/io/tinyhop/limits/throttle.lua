-- A token bucket that is topped up once a window.
-- KEYS: the bucket, the knobs of its suffix, the knobs of all suffixes.
-- ARGV: tokens wanted, 'take' or 'peek', the knobs' lifetime, then the default rps, burst, window.
-- Returns: allowed, tokens left, microseconds to the next window, then the rps, burst, window used.
local wanted, lifetime = tonumber(ARGV[1]), tonumber(ARGV[3])
if wanted < 0 then
  return redis.error_reply('ERR a request for fewer than 0 tokens')
end

local usable = {
  function(rps) return rps == -1 or (rps >= 0 and rps <= 1e6) end,
  function(burst) return burst > 0 and burst <= 1e3 end,
  function(window) return window >= 1 and window <= 86400 and window % 1 == 0 end,
}
local knobs = {ARGV[4], ARGV[5], ARGV[6]}
for level = 3, 2, -1 do
  local stored = redis.call('HMGET', KEYS[level], 'rps', 'burst', 'window')
  for i = 1, 3 do
    local value = tonumber(stored[i])
    if value and usable[i](value) then
      knobs[i] = string.format('%.17g', value)
    end
  end
  if tonumber(stored[1]) == 0 then
    -- What an operator closed must not open by itself.
    redis.call('PERSIST', KEYS[level])
  elseif lifetime > 0 then
    redis.call('EXPIRE', KEYS[level], lifetime)
  end
end

local rps, burst, window = tonumber(knobs[1]), tonumber(knobs[2]), tonumber(knobs[3])
if rps == 0 then
  return {0, 0, window * 1e6, unpack(knobs)}
elseif rps == -1 then
  return {1, 1, 0, unpack(knobs)}
end

local clock = redis.call('TIME')
local second, micros = tonumber(clock[1]), tonumber(clock[2])
local capacity = math.ceil(rps * burst * window)
local bucket = redis.call('HMGET', KEYS[1], 'tokens', 'refreshed')
local tokens, refreshed = tonumber(bucket[1]) or capacity, tonumber(bucket[2]) or second
local windows = math.floor(math.max(0, second - refreshed) / window)
tokens = math.min(capacity, tokens + math.ceil(windows * rps * window))
refreshed = refreshed + windows * window

local allowed = 0
if tokens >= wanted then
  allowed, tokens = 1, tokens - wanted
end
if ARGV[2] == 'take' then
  redis.call('HSET', KEYS[1], 'tokens', tokens, 'refreshed', refreshed)
  -- A missing bucket counts as full, so it has to outlive its window.
  redis.call('EXPIRE', KEYS[1], math.max(window, math.floor(2 * burst * window)))
end
return {allowed, tokens, (window - math.max(0, second - refreshed)) * 1e6 - micros, unpack(knobs)}
