-- Gives each request a header of its own, so that no reply can be sent again.
local sent = 0

function request()
  sent = sent + 1
  wrk.headers["X-Attempt"] = os.time() .. "." .. sent
  return wrk.format()
end
