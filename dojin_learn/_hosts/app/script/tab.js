// The app's host: it shows the pages that `session.py` draws, each only once its events are stored.
// It starts the app, so its name must come last in this folder.

const SHARE_OF_FILES = 0.7; // of the loading bar; the rest is Python's start

/** A small thing for this browser or this tab, where that can be kept. */
function remembered(storage, name, value) {
  try {
    if (value !== undefined) window[storage].setItem(`dojin-${name}`, value);
    return window[storage].getItem(`dojin-${name}`);
  } catch {
    return null;
  }
}

async function startApp(settings) {
  const asked = new URLSearchParams(location.search);
  const wishes = [remembered("sessionStorage", "language"), asked.get("language"), remembered("localStorage", "language")];
  wishes.push(settings.language, ...navigator.languages.map((tag) => tag.split("-")[0]), "en");
  let language = wishes.find((code) => Object.hasOwn(settings.words, code));
  const [screen, notice, loading] = ["[data-screen]", "[data-notice]", "[data-loading]"].map((each) => document.querySelector(each));
  const address = () => new URLSearchParams(`at=${location.hash.slice(1)}`).get("at"); // it decodes whatever is typed
  const say = (key) => (notice.textContent = key ? settings.words[language][key] : "");

  function speak(code) {
    language = code;
    Object.assign(document.documentElement, { lang: code, dir: settings.words[code].direction });
  }

  function showFirstScreen() {
    const first = document.querySelector(`template[lang="${language}"]`).content;
    screen.replaceChildren(first.cloneNode(true));
    for (const root of screen.querySelectorAll("[data-part]")) {
      if (address() && root.dataset.part !== "top") root.remove();
      else attach(root, { send() {}, silence: () => "" }).show(root.innerHTML, true);
    }
    loading.querySelector("span").textContent = settings.words[language].loading;
    loading.hidden = false;
  }

  function fail(error) {
    loading.hidden = true;
    notice.textContent = `${settings.words[language].failed} (${String(error?.message).trim().split("\n").pop()})`;
    console.error(error);
  }

  document.body.classList.add("dj-stepped");
  speak(language);
  if (!location.hash && (asked.has("set") || settings.set.length)) history.replaceState(null, "", "#lessons");
  showFirstScreen();
  say("");

  let storage, files, python;
  let slots = new Map();
  let [queue, unstored, page] = [Promise.resolve(), [], 0];
  const tabs = window.BroadcastChannel && new BroadcastChannel(DATABASE);
  const runner = codeRunner(() => startPython(settings.worker, files));

  /** Events that the browser refused are offered again with each later one. */
  async function store(events) {
    unstored.push(...events);
    if (!storage || !unstored.length) return;
    try {
      await storage.add(unstored);
      unstored = [];
      tabs?.postMessage("");
      say("");
    } catch {
      say("unsaved");
    }
  }

  /** One message at a time, each after all that any tab has stored. */
  function tell(message, slot) {
    const exchange = async () => {
      const stored = (await storage?.news().catch(() => [])) ?? [];
      const answer = python.call("receive", JSON.stringify({ ...message, stored }));
      const reply = JSON.parse(await answer.finally(() => slot && slot.unanswered--));
      await store(reply.events);
      show(reply, slot);
    };
    return (queue = queue.then(exchange).catch(fail));
  }

  function show(reply, answered) {
    remembered("sessionStorage", "sitting", reply.sitting);
    if (reply.page) showPage(reply.page);
    for (const [name, slot] of slots) {
      slot.html = reply.parts[name] ?? slot.html;
      if (slot === answered || name in reply.parts) slot.part.show(slot.html, !slot.unanswered);
    }
    if (reply.download) offerFile(reply.download);
    if (reply.stop) runner.stop();
    if (reply.run) runner.run(reply.run.job).then((ran) => tell({ ran: { ...ran, number: reply.run.number } }));
    if (reply.worked) keepLonger();
  }

  function showPage({ number, html, title, language: code }) {
    const first = !page;
    page = number;
    for (const { part } of slots.values()) part.close();
    if (code !== language) ["sessionStorage", "localStorage"].forEach((kind) => remembered(kind, "language", code));
    speak(code);
    [document.title, screen.innerHTML, loading.hidden, slots] = [title, html, true, new Map()];
    if (!storage) say("not_kept");
    for (const root of screen.querySelectorAll("[data-part]")) {
      const slot = { html: root.innerHTML, unanswered: 0 };
      const send = (event) => (slot.unanswered++, tell({ event, part: root.dataset.part, page: number }, slot));
      slot.part = attach(root, { send, silence: () => "" });
      slot.part.show(slot.html, true);
      slots.set(root.dataset.part, slot);
    }
    offerEarlierFiles();
    if (first) return;
    scrollTo(0, 0);
    screen.focus({ preventScroll: true });
  }

  let keepLonger = () => {
    keepLonger = () => {};
    navigator.storage?.persist?.().catch(() => {}); // or a browser may clear a site that has not been visited for a week
  };

  /** A site that was built without Node has no bytecode. This browser makes it once, for its later visits. */
  async function compileLibrary() {
    const compiler = startPython(settings.worker, files);
    const content = await compiler.call("compile").finally(compiler.end);
    await storage.keepLibrary({ of: settings.uncompiled, content: await content.arrayBuffer() });
  }

  let compiled;
  try {
    const bar = loading.querySelector("progress");
    const coming = pythonFiles(settings.files, (share) => (bar.value = share * SHARE_OF_FILES));
    const opening = openStorage().then(async (opened) => {
      storage = opened;
      if (!storage) say("not_kept");
      if (settings.uncompiled) compiled = await storage?.library().catch(() => null);
    });
    [files] = await Promise.all([coming, settings.uncompiled && opening]);
    if (compiled?.of !== settings.uncompiled) compiled = null;
    if (compiled) files.library = new Blob([compiled.content]);
    python = startPython(settings.worker, files);
    const creep = setInterval(() => (loading.hidden ? clearInterval(creep) : (bar.value += (1 - bar.value) / 12)), 150);
    const [earlier] = await Promise.all([earlierHandIns(), opening]);
    const set = asked.get("set")?.split(",") ?? settings.set;
    const start = { lasts: Boolean(storage), earlier, set, sitting: remembered("sessionStorage", "sitting") ?? "" };
    tell({ start, open: address(), language });
  } catch (error) {
    return fail(error);
  }
  addEventListener("hashchange", () => tell({ open: address() }));
  if (tabs) tabs.onmessage = () => tell({});
  document.addEventListener("visibilitychange", () => document.hidden || tell({}));
  addEventListener("beforeunload", (event) => unstored.length && event.preventDefault());
  screen.addEventListener("click", ({ target }) => {
    const code = target.closest("[data-language]")?.dataset.language;
    if (code) tell({ open: address(), language: code });
    if (target.closest("[data-to-hand-in]")) screen.querySelector(".dj-hand-in input").focus();
  });
  await queue;
  if (settings.installs) navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  if (page && storage && settings.uncompiled && !compiled) compileLibrary().catch(console.warn);
}

startApp(JSON.parse(document.querySelector("[data-settings]").textContent));
