-- For wrk, with one thread: so many requests a second for a broadcast's index, and the reports that it asks for.
package.path = debug.getinfo(1, 'S').source:match('^@(.*/)') .. '?.lua'
local pace = require('pace')

local TICKETS_A_RANK, TICKET_RANKS = 32, 24

local index
local reports = {}

function init(args)
  math.randomseed(pace.now())
  index = wrk.format('GET', wrk.path)
  pace.start(tonumber(args[1]))
end

function request()
  return table.remove(reports) or index
end

function response(status, headers, body)
  local recording, round, share = body:match('"recording":"(%w+)".*"round":(%d+),"share":([%d.e-]+)')
  if not recording or math.random() >= tonumber(share) then return end
  local rank = math.min(TICKET_RANKS - 1, math.floor(-math.log(1 - math.random()) / math.log(2)))
  local ticket = rank * TICKETS_A_RANK + math.random(0, TICKETS_A_RANK - 1)
  reports[#reports + 1] = wrk.format('GET', string.format('%s/%s/count/%s/%d', wrk.path, recording, round, ticket))
  pace.addOne()
end
