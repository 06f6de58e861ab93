-- Shortens a new URL with each request. Argument: a token. It prints what visits.lua does.

local headers, made = nil, 0

function init(args)
  headers = { ["Authorization"] = "Bearer " .. args[1], ["Content-Type"] = "application/json" }
  print("started")
  io.stdout:flush()
end

function request()
  made = made + 1
  local url = "https://shop.example/catalogue/garden-furniture/item-" .. made .. "?utm_source=newsletter&utm_campaign=summer"
  return wrk.format("POST", "/api/links", headers, '{"url":"' .. url .. '"}')
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"sent":%d,"sentToTop":0,"replies":%d,"seconds":%f,"wrongStatus":%d,"socketErrors":%d,'
      .. '"p50Millis":%f,"p99Millis":%f}',
    summary.requests, summary.requests, summary.duration / 1e6, errors.status,
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
