// A worker that says when a tick has passed. A hidden tab's own timers fire only once a second.

setInterval(() => postMessage("tick"), 1000 / 60);
