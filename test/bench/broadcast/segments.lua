-- For wrk, with one thread: so many requests a second for the live segment of a broadcast, and its tile blocks.
-- Arguments: that rate, how many go in one write, the recording, when its segment 0 was due, and any blocks.
package.path = debug.getinfo(1, 'S').source:match('^@(.*/)') .. '?.lua'
local pace = require('pace')

local SEGMENT_MS = 2000
-- nginx holds a request for half a second if its answer is being fetched. On a shared connection that would hold up
-- other viewers too, so one write asks for each new address, and the rest follow this much later.
local LEAD_MS = 200

local batch, recording, origin, suffixes
local segment, writes, earlier, sent = -1, nil, nil, 0

function init(args)
  batch, recording, origin, suffixes = tonumber(args[2]), args[3], tonumber(args[4]), { '' }
  for at = 5, #args do suffixes[#suffixes + 1] = '/' .. args[at] end
  pace.start(tonumber(args[1]) / batch)
end

function request()
  local elapsed = pace.now() - origin
  local due = math.floor(elapsed / SEGMENT_MS)
  if due ~= segment then
    segment, writes, earlier, sent = due, {}, writes, 0
    for at, suffix in ipairs(suffixes) do
      writes[at] = wrk.format('GET', string.format('%s/%s/%d%s', wrk.path, recording, due, suffix)):rep(batch)
    end
  end
  sent = sent + 1
  local waits = sent > #suffixes and elapsed % SEGMENT_MS < LEAD_MS
  return (waits and earlier or writes)[sent % #suffixes + 1]
end
