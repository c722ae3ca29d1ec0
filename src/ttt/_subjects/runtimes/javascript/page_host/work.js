// Work that the page has under way outside its timers, which must end before the page is at rest.

let openRequests = 0;
let messagesPosted = 0;
let listensToAnimations = false;
const clickListeners = new WeakSet();

/** Calls `notice(self, options)` ahead of each call of a method. */
function before(holder, name, notice) {
  const original = holder[name];
  holder[name] = function (...options) {
    notice(this, options);
    return original.apply(this, options);
  };
}

const listen = (target, type, listener, how) => realAddListener.call(target, type, listener, how);
const realAddListener = EventTarget.prototype.addEventListener;
before(EventTarget.prototype, "addEventListener", (target, [type]) => {
  if (/^(animation|transition)end$/.test(type)) listensToAnimations = true;
  if (/^(click|(mouse|pointer)(down|up))$/.test(type) && target) clickListeners.add(target);
});

function countAsWork(promise) {
  openRequests++;
  return promise.finally(() => openRequests--);
}

/** Counts as work until one of these events. */
function awaitEvent(target, ...types) {
  const events = types.map((type) => new Promise((resolve) => listen(target, type, resolve)));
  countAsWork(Promise.race(events));
}

function awaitPromises(holder, name) {
  const original = holder[name];
  holder[name] = function (...options) {
    return countAsWork(original.apply(this, options));
  };
}

function noteRequest(address) {
  const isOwnFile = pageLoad().servesFiles && new URL(address, location).origin === location.origin;
  if (!isOwnFile && isInGame) noteUnseenSource("a server's answer");
}

before(window, "fetch", (_, [request]) => noteRequest(request?.url ?? request));
before(XMLHttpRequest.prototype, "open", (_, [, address]) => noteRequest(address));
before(XMLHttpRequest.prototype, "send", (request) => awaitEvent(request, "loadend"));
before(WebSocket.prototype, "send", (socket) => noteRequest(socket.url));
awaitPromises(window, "fetch");
for (const name of ["json", "text", "arrayBuffer", "blob"]) awaitPromises(Response.prototype, name);
// A library such as p5.js begins only once its sounds, fonts and pictures are ready.
awaitPromises(Worklet.prototype, "addModule");
awaitPromises(BaseAudioContext.prototype, "decodeAudioData");
awaitPromises(FontFace.prototype, "load");
awaitPromises(window, "createImageBitmap");

// No service worker is ever registered. To ask the browser about one would crash a quick tab.
Object.defineProperties(ServiceWorkerContainer.prototype, {
  ready: { value: new Promise(() => {}) },
  register: { value: () => Promise.reject(new DOMException("Not under ttt", "SecurityError")) },
  getRegistration: { value: async () => undefined },
  getRegistrations: { value: async () => [] },
});

// A form is sent only in a later task.
listen(window, "submit", (event) => {
  if (!event.defaultPrevented) countAsWork(realPause(50));
});

// A worker has timers and a Math.random of its own, out of the agent's reach.
let workerAnswers = Promise.resolve();
before(Worker.prototype, "postMessage", (worker) => {
  noteUnseenSource("a web worker");
  workerAnswers = new Promise((resolve) => {
    listen(worker, "message", resolve);
    real.setTimeout(resolve, 5000);
  });
});

// A mark may be drawn only once its picture has come.
const imageSource = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
Object.defineProperty(HTMLImageElement.prototype, "src", {
  ...imageSource,
  set(address) {
    imageSource.set.call(this, address);
    if (!this.complete && this.loading !== "lazy") awaitEvent(this, "load", "error");
  },
});

const channel = new MessageChannel();
const postToSelf = channel.port2.postMessage.bind(channel.port2);
before(MessagePort.prototype, "postMessage", () => messagesPosted++);

const realPause = (ms) => new Promise((resolve) => real.setTimeout(resolve, ms));
const realFrame = () => new Promise(real.requestAnimationFrame);

function nextTask() {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    postToSelf(null);
  });
}

/** Frameworks such as React render in later tasks, which they start by posting a message. */
async function finishWork() {
  await workerAnswers;
  let postedBefore;
  do {
    postedBefore = messagesPosted;
    await (openRequests ? realPause(2) : nextTask());
  } while (openRequests || messagesPosted !== postedBefore);
}

before(IDBFactory.prototype, "open", () => (window.top.tttHasDatabases = true));
