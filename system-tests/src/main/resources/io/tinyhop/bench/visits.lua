-- Visits short links, the one of rank r with a probability proportional to 1/r.
--
-- Arguments: a file of "code<TAB>User-Agent" lines in rank order, the seconds to send for, and
-- "warm-up" or "measure". Prints "started" as the load begins, and one JSON line at the end.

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

local DRAWS = 2 ^ 21
local REQUESTS_PER_CLOCK_READING = 64

local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("thread_number", #threads)
end

local function read_requests(file)
  local requests = {}
  for line in io.lines(file) do
    local code, agent = line:match("(.-)\t(.*)")
    requests[#requests + 1] = wrk.format("GET", "/" .. code, {
      ["User-Agent"] = agent,
      ["Accept"] = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
      ["Accept-Language"] = "en-US,en;q=0.9",
      ["Accept-Encoding"] = "gzip, deflate, br",
      ["Referer"] = "https://news.example/",
    })
  end
  return requests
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

local sequence, top_request, started, seconds = {}, nil, nil, nil
local position, verified = 0, false

-- Globals, which done() reads from each thread once it has stopped sending.
sent, sent_to_top, elapsed, not_302 = 0, 0, nil, 0

function init(args)
  local requests, warming_up = read_requests(args[1]), args[3] == "warm-up"
  local draw = zipf_sampler(#requests)
  math.randomseed(thread_number + (warming_up and 1000 or 0))
  for i = 1, DRAWS do
    sequence[i] = requests[draw()]
  end
  -- With this hook wrk copies each reply's headers into Lua, which would lower the measured limit.
  if warming_up then
    function response(status)
      if status ~= 302 then not_302 = not_302 + 1 end
    end
  end
  top_request, seconds = requests[1], tonumber(args[2])
  -- wrk takes one request from its first thread only to check the syntax.
  verified = thread_number > 1
  collectgarbage()
  if thread_number == 1 then
    print("started")
    io.stdout:flush()
  end
  started = now()
end

local function stop_sending()
  elapsed, sent = now() - started, position
  for i = 0, position - 1 do
    if sequence[i % DRAWS + 1] == top_request then sent_to_top = sent_to_top + 1 end
  end
end

function request()
  if not verified then
    verified = true
    return top_request
  end
  if position % REQUESTS_PER_CLOCK_READING == 0 and now() - started >= seconds then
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
    '{"sent":%d,"sentToTop":%d,"replies":%d,"seconds":%f,"wrongStatus":%d,"socketErrors":%d,'
      .. '"p50Millis":%f,"p99Millis":%f}',
    total("sent"), total("sent_to_top"), summary.requests, total("elapsed") / #threads,
    math.max(errors.status, total("not_302")),
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
