-- Visits short links, the one of rank r with a probability proportional to 1/r.
--
-- Arguments: a folder with the files codes (in rank order), headers, addresses and host (which may
-- be empty); the seconds of lead-in, which the rate leaves out; the seconds to send for after them;
-- and "warm-up" or "measure".
-- Prints "started" as the load begins, and one JSON line at the end.

local ffi = require("ffi")
ffi.cdef [[
  typedef struct { long seconds; int microseconds; } clock_reading;
  int gettimeofday(clock_reading *reading, void *zone);
]]
local reading = ffi.new("clock_reading")

local function now()
  ffi.C.gettimeofday(reading, nil)
  return tonumber(reading.seconds) + reading.microseconds / 1e6
end

local DRAWS = 2 ^ 20
local REQUESTS_PER_CLOCK_READING = 64

local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("thread_number", #threads)
end

local BROWSER = "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8\r\n"
  .. "Accept-Language: en-US,en;q=0.9\r\nAccept-Encoding: gzip, deflate, br\r\n"

-- The texts of a file, which are separated by tabs, each between two others.
local function read(path, before, after)
  local file, texts = assert(io.open(path, "rb")), {}
  for text in file:read("*a"):gmatch("[^\t]+") do
    texts[#texts + 1] = before .. text .. after
  end
  file:close()
  return texts
end

local function zipf_sampler(ranks)
  local cumulative, total = {}, 0
  for rank = 1, ranks do
    total = total + 1 / rank
    cumulative[rank] = total
  end
  return function()
    local point, low, high = math.random() * total, 1, ranks
    while low < high do
      local middle = math.floor((low + high) / 2)
      if cumulative[middle] < point then low = middle + 1 else high = middle end
    end
    return low
  end
end

local sequence, is_to_top = {}, {}
local started, lead_in, seconds, lead_in_ended = nil, nil, nil, nil
local position, verified = 0, false

-- Globals, which done() reads from each thread once it has stopped sending.
sent, sent_in_lead_in, sent_to_top, elapsed, not_302 = 0, 0, 0, nil, 0

function init(args)
  local host = read(args[1] .. "/host", "", "")[1] or wrk.host .. ":" .. wrk.port
  local requests = read(args[1] .. "/codes", "GET /", " HTTP/1.1\r\nHost: " .. host .. "\r\n")
  local headers = read(args[1] .. "/headers", "", "")
  local addresses = read(args[1] .. "/addresses", "X-Forwarded-For: ", "\r\n\r\n")
  local warming_up = args[4] == "warm-up"
  local draw = zipf_sampler(#requests)
  math.randomseed(thread_number + (warming_up and 1000 or 0))
  -- Made in advance: joining a request's parts as it is sent would lower the measured limit.
  collectgarbage("stop")
  for i = 1, DRAWS do
    local rank = draw()
    is_to_top[i] = rank == 1
    sequence[i] = requests[rank] .. BROWSER .. headers[i % #headers + 1] .. addresses[i % #addresses + 1]
  end
  -- With this hook wrk copies each reply's headers into Lua, which would lower the measured limit.
  if warming_up then
    function response(status)
      if status ~= 302 then not_302 = not_302 + 1 end
    end
  end
  lead_in, seconds =  tonumber(args[2]), tonumber(args[3])
  -- wrk takes one request from its first thread only to check the syntax.
  verified = thread_number > 1
  collectgarbage("restart")
  collectgarbage()
  if thread_number == 1 then
    print("started")
    io.stdout:flush()
  end
  started = now()
end

local function stop_sending()
  elapsed, sent = now() - lead_in_ended, position
  for i = 0, position - 1 do
    if is_to_top[i % DRAWS + 1] then sent_to_top = sent_to_top + 1 end
  end
end

function request()
  if not verified then
    verified = true
    return sequence[1]
  end
  local time = position % REQUESTS_PER_CLOCK_READING == 0 and now()
  if time and not lead_in_ended and time - started >= lead_in then
    lead_in_ended, sent_in_lead_in = time, position
  end
  if time and time - started >= lead_in + seconds then
    if not elapsed then stop_sending() end
    -- wrk abandons what is in flight when it exits. An empty request leaves the connection idle
    -- instead, so that every visit that was sent is also answered.
    return ""
  end
  position = position + 1
  return sequence[(position - 1) % DRAWS + 1]
end

function done(summary, latency)
  local function total(name)
    local sum = 0
    for _, thread in ipairs(threads) do
      sum = sum + (thread:get(name) or 0)
    end
    return sum
  end
  local errors = summary.errors
  print(string.format(
    '{"sentInLeadIn":%d,'
      .. '"sent":%d,"sentToTop":%d,"replies":%d,"seconds":%f,"wrongStatus":%d,"socketErrors":%d,'
      .. '"p50Millis":%f,"p99Millis":%f}',
    total("sent_in_lead_in"),
    total("sent"), total("sent_to_top"), summary.requests, total("elapsed") / #threads,
    math.max(errors.status, total("not_302")),
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
