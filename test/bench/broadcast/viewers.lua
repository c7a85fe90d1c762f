-- For wrk, with one thread: the requests that so many viewers of a broadcast make, each when it is due.
-- Arguments: the viewers, the recording, when its segment 0 was due in ms since 1970, and any tile blocks.
local ffi = require('ffi')
ffi.cdef('typedef struct { long seconds; long micros; } timeval; int gettimeofday(timeval *time, void *zone);')

local SEGMENT_MS, SEGMENTS_A_ROUND, TICKETS_A_RANK, TICKET_RANKS = 2000, 15, 32, 24

local time = ffi.new('timeval')
local function now()
  ffi.C.gettimeofday(time, nil)
  return tonumber(time.seconds) * 1000 + tonumber(time.micros) / 1000
end

local recording, origin, suffixes, gapMs, slotAt, indexRequest
local segment, segmentRequests, sent, reports = -1, {}, 0, {}

function init(args)
  math.randomseed(now())
  recording, origin, suffixes = args[2], tonumber(args[3]), { '' }
  for at = 4, #args do suffixes[#suffixes + 1] = '/' .. args[at] end
  -- In a round, a viewer asks for each segment with its blocks, and for the index once.
  gapMs = SEGMENT_MS * SEGMENTS_A_ROUND / (tonumber(args[1]) * (SEGMENTS_A_ROUND * #suffixes + 1))
  slotAt = now()
  indexRequest = wrk.format('GET', wrk.path)
end

-- Each request has its own time, so a slow answer does not lower the rate.
function delay()
  slotAt = slotAt + gapMs
  return math.max(0, slotAt - now())
end

function request()
  if #reports > 0 then return table.remove(reports) end
  sent = sent + 1
  local turn = sent % (SEGMENTS_A_ROUND * #suffixes + 1)
  if turn == 0 then return indexRequest end
  local due = math.floor((now() - origin) / SEGMENT_MS)
  if due ~= segment then
    segment = due
    for at, suffix in ipairs(suffixes) do
      segmentRequests[at] = wrk.format('GET', string.format('%s/%s/%d%s', wrk.path, recording, due, suffix))
    end
  end
  return segmentRequests[turn % #suffixes + 1]
end

function response(status, headers, body)
  if body:byte(1) ~= 123 then return end
  local round, share = body:match('"round":(%d+),"share":([%d.e-]+)')
  if not round or math.random() >= tonumber(share) then return end
  local rank = math.min(TICKET_RANKS - 1, math.floor(-math.log(1 - math.random()) / math.log(2)))
  local ticket = rank * TICKETS_A_RANK + math.random(0, TICKETS_A_RANK - 1)
  -- A report comes on top of the other requests.
  slotAt = slotAt - gapMs
  reports[#reports + 1] = wrk.format('GET', string.format('%s/%s/count/%s/%d', wrk.path, recording, round, ticket))
end

function done(summary)
  local errors = summary.errors
  io.write(string.format('{"requests":%d,"bytes":%d,"seconds":%f,"failed":%d}\n', summary.requests, summary.bytes,
    summary.duration / 1e6, errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
