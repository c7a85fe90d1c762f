-- For wrk, with one thread: so many requests a second for the live segment of a broadcast, and its tile blocks.
-- Arguments: that rate, how many go in one write, the recording, when its segment 0 was due, and any blocks.
package.path = debug.getinfo(1, 'S').source:match('^@(.*/)') .. '?.lua'
local pace = require('pace')

local SEGMENT_MS = 2000

local batch, recording, origin, suffixes
local segment, writes, sent = -1, {}, 0

function init(args)
  batch, recording, origin, suffixes = tonumber(args[2]), args[3], tonumber(args[4]), { '' }
  for at = 5, #args do suffixes[#suffixes + 1] = '/' .. args[at] end
  pace.start(tonumber(args[1]) / batch)
end

function request()
  local due = math.floor((pace.now() - origin) / SEGMENT_MS)
  if due ~= segment then
    segment = due
    for at, suffix in ipairs(suffixes) do
      writes[at] = wrk.format('GET', string.format('%s/%s/%d%s', wrk.path, recording, due, suffix)):rep(batch)
    end
  end
  sent = sent + 1
  return writes[sent % #suffixes + 1]
end
