-- For wrk with one thread: POST each line of a file once. Past the last, the body is empty and is refused.
local requests, sent = {}, 0

function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
  end
end

function request()
  sent = sent + 1
  return requests[sent] or wrk.format("POST")
end
