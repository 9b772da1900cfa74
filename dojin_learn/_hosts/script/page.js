// The web host: each `<div data-part>` of a page, over one WebSocket that comes back by itself. See `page.py`.

const QUIET = 20000; // milliseconds of silence before the page asks whether the line is still there
const LINE_PATIENCE = 10000;
const LONGEST_RETRY = 4000;
const LONGEST_GOODBYE = 3000; // for which a page that is sent elsewhere waits for its last events
const [LOST, LOSS_SHOWN] = ["dojin-lost", 20000];

function connectPage({ socket: path, offline, silence, lost }) {
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  address.searchParams.set("page", randomId() + randomId());
  const notice = document.querySelector(".dj-offline");
  const slots = new Map();
  let outbox = []; // events without an answer
  let [sent, failures] = [0, 0];
  let socket, run, watchdog, quiet, apology; // `run` names the server's process while the line is up
  let destination; // where the server has sent the page
  let link; // that she has clicked, and that waits for her last events

  let apologiseUntil = Number(sessionStorage.getItem(LOST)); // the page before may have lost an event

  function noteLoss() {
    apologiseUntil = Date.now() + LOSS_SHOWN;
    sessionStorage.setItem(LOST, apologiseUntil);
    showLoss();
  }

  function showLoss() {
    notice.textContent = apologiseUntil > Date.now() ? lost : "";
    if (notice.textContent) setTimeout(() => notice.textContent === lost && showLoss(), 1000);
  }

  function leave() {
    if (destination && outbox.length) noteLoss();
    if (destination) location.assign(destination);
    destination = null;
  }

  function transmit(message) {
    socket.send(JSON.stringify(message));
    watchdog = watchdog ?? setTimeout(reconnect, LINE_PATIENCE);
  }

  /** An event keeps the run that it first went to, so that a restarted server can tell that it may be a repeat. */
  function post(event) {
    event.run = event.run ?? run;
    if (run) transmit(event);
  }

  function receive(news) {
    [watchdog, quiet, apology].forEach(clearTimeout);
    watchdog = apology = null;
    quiet = setTimeout(() => transmit({}), QUIET);
    if (news.lost) noteLoss();
    if (news.go) {
      destination = news.go;
      return outbox.length ? setTimeout(leave, LONGEST_GOODBYE) : leave();
    }
    const touched = new Set([...Object.keys(news.parts), ...outbox.map((event) => event.part)]);
    outbox = outbox.filter((event) => event.number > news.done);
    if (news.run) {
      [run, failures] = [news.run, 0];
      showLoss();
      outbox.forEach(post);
    }
    if (outbox.length && !news.held) watchdog = watchdog ?? setTimeout(reconnect, LINE_PATIENCE);
    if (news.download) download(news.download);
    for (const [name, slot] of slots) {
      slot.html = news.parts[name] ?? slot.html;
      if (touched.has(name)) slot.part.show(slot.html, !outbox.some((event) => event.part === name));
    }
    if (outbox.length) return;
    [destination, link] = [destination ?? link, null];
    leave();
  }

  function connect() {
    socket = new WebSocket(address);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = reconnect;
    watchdog = setTimeout(reconnect, LINE_PATIENCE);
  }

  function reconnect() {
    leave();
    [watchdog, quiet].forEach(clearTimeout);
    socket.onmessage = socket.onclose = run = null;
    socket.close();
    apology = apology ?? setTimeout(() => (notice.textContent = offline), 1000); // not for a blink, or on leaving
    // At random, so that a whole class doesn't knock at once.
    setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_RETRY) * (0.5 + Math.random() / 2));
  }

  for (const root of document.querySelectorAll("[data-part]")) {
    const send = (event) => {
      outbox.push({ ...event, part: root.dataset.part, number: ++sent });
      post(outbox[outbox.length - 1]);
    };
    const html = root.innerHTML;
    slots.set(root.dataset.part, { html, part: attach(root, { send, silence: () => run && silence }) });
  }
  document.addEventListener("click", (event) => {
    const clicked = event.target.closest("a[href]:not([target]):not([download])");
    if (!clicked || !outbox.length || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    link = clicked.href;
  });
  connect();
}

const pageOptions = document.currentScript?.dataset;
if (pageOptions?.socket) {
  document.documentElement.classList.add("dj-scripted");
  document.addEventListener("DOMContentLoaded", () => connectPage(pageOptions));
  // Over plain http, Safari's Back shows a page from its memory, which may be the last pupil's.
  addEventListener("pagehide", ({ persisted }) => persisted && (document.body.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
