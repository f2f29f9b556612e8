const ROUND_MS = 40

/** Returns a timer: each call gives the microseconds per request, over as many of the next as fill a round. */
export function timerOf(requests, send) {
  let next = 0
  return async () => {
    const started = performance.now()
    let calls = 0
    for (; performance.now() - started < ROUND_MS; calls++) await send(requests[next++ % requests.length])
    return ((performance.now() - started) * 1000) / calls
  }
}
