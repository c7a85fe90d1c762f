-- Makes wrk keep a rate, and print its totals as JSON. Each write has its own time, so slow answers lower nothing.
local ffi = require('ffi')
ffi.cdef('typedef struct { long seconds; long micros; } timeval; int gettimeofday(timeval *time, void *zone);')

local pace = {}
local time = ffi.new('timeval')
local gapMs, slotAt

-- Milliseconds since 1970.
function pace.now()
  ffi.C.gettimeofday(time, nil)
  return tonumber(time.seconds) * 1000 + tonumber(time.micros) / 1000
end

function pace.start(writesASecond)
  gapMs, slotAt = 1000 / writesASecond, pace.now()
end

function pace.addOne()
  slotAt = slotAt - gapMs
end

function delay()
  slotAt = slotAt + gapMs
  return math.max(0, slotAt - pace.now())
end

function done(summary)
  local errors = summary.errors
  io.write(string.format('{"requests":%d,"bytes":%d,"seconds":%f,"failed":%d}\n', summary.requests, summary.bytes,
    summary.duration / 1e6, errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end

return pace
