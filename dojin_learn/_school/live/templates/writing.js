// The editor: it sends her text, and shows the faults or the preview that come back.
{
  const PAUSE = 250; // milliseconds after the last key
  const MOST_PICTURE_BYTES = 900000;
  const WIDEST_PICTURE = 1200;
  const page = document.querySelector(".dj-writing");
  const find = (selector) => page.querySelector(selector);
  const [box, lines, faults, preview, told, warning] = ["textarea", ".dj-lines", ".dj-faults", ".dj-preview", ".dj-told", "[data-warning]"].map(find);
  const { draftKey, offline, atLine, pictureWords } = page.dataset;
  const language = document.documentElement.lang;
  const unsent = `dojin-draft-${draftKey}`; // in the browser's storage, until the server has it
  let [typing, queue, anyway] = [null, Promise.resolve(), null];

  function tell(words, isBad = false) {
    told.textContent = words;
    told.toggleAttribute("data-bad", isBad);
  }

  /** One at a time, so that an earlier text never lands after a later one. */
  function ask(action, query = {}, picture = null) {
    queue = queue.then(async () => {
      const text = box.value;
      const address = `${draftKey}/${action}?${new URLSearchParams({ language, ...query })}`;
      const news = await fetch(address, { method: "POST", body: picture ?? text })
        .then((reply) => reply.json())
        .catch(() => ({ problem: offline }));
      if (news.problem) tell(news.problem, true);
      else if (!picture && text === box.value) localStorage.removeItem(unsent);
      if (news.faults || news.preview !== undefined) show(news);
      return news;
    });
    return queue;
  }

  function show(news) {
    preview.toggleAttribute("data-stale", Boolean(news.faults));
    if (!news.faults) preview.innerHTML = news.preview;
    for (const line of lines.children) delete line.dataset.fault;
    faults.textContent = "";
    for (const [line, message] of news.faults ?? []) {
      lines.children[line - 1]?.setAttribute("data-fault", "");
      const words = `${atLine} ${line.toLocaleString(language)}: ${message}`;
      faults.append(Object.assign(document.createElement("button"), { className: "dj-alert", textContent: words, onclick: () => goTo(line) }));
    }
    followCursor();
  }

  function goTo(line) {
    const all = box.value.split("\n");
    const start = all.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start + (all[line - 1] ?? "").length);
    lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  function followCursor() {
    const line = box.value.slice(0, box.selectionStart).split("\n").length;
    const step = [...preview.children].filter((each) => each.dataset.line <= line).pop();
    preview.scrollTop = step?.offsetTop ?? 0;
  }

  function drawLines() {
    const all = box.value.split("\n");
    const count = (letters) => box.value.match(letters)?.length ?? 0;
    box.parentNode.dir = count(/[\u0620-\u06cc]/g) > count(/[a-z]/gi) ? "rtl" : "ltr";
    while (lines.children.length > all.length) lines.lastChild.remove();
    all.forEach((words, at) => {
      const line = lines.children[at] ?? lines.appendChild(document.createElement("div"));
      if (line.textContent !== words) line.textContent = words;
    });
  }

  function edited() {
    drawLines();
    tell("");
    warning.hidden = true;
    localStorage.setItem(unsent, box.value);
    clearTimeout(typing);
    typing = setTimeout(() => ask("preview"), PAUSE);
  }

  async function save(action, known = "") {
    warning.hidden = true;
    const news = await ask(action, { known });
    if (news.saved) tell(news.saved);
    if (news.faults) faults.firstChild.focus();
    if (!news.warnings) return;
    warning.firstElementChild.textContent = news.warnings.join("\n");
    warning.hidden = false;
    anyway = () => save(action, news.seal);
    find("[data-cancel]").focus();
  }

  /** A phone's photo is far larger than a lesson may hold, or a pupil's screen shows. */
  async function smallEnough(file) {
    const image = file.size > MOST_PICTURE_BYTES && (await createImageBitmap(file).catch(() => null));
    if (!image) return file.slice(0, 2 * MOST_PICTURE_BYTES);
    const scale = Math.min(1, WIDEST_PICTURE / Math.max(image.width, image.height));
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.8));
  }

  find("[type=file]").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    const { picture } = await ask("picture", { name: file.name }, await smallEnough(file));
    target.value = "";
    if (!picture) return;
    // On a line of its own after the cursor's, and never in the head.
    const afterHead = box.value.indexOf("\n---", 3) + 1;
    const found = box.value.indexOf("\n", Math.max(box.selectionEnd, afterHead));
    const end = found < 0 ? box.value.length : found;
    box.setRangeText(`\n\n![${pictureWords}](${picture})\n`, end, end);
    box.focus({ preventScroll: true });
    box.setSelectionRange(end + 4, end + 4 + pictureWords.length);
    edited();
  });
  box.addEventListener("input", edited);
  for (const name of ["click", "keyup"]) box.addEventListener(name, followCursor);
  for (const button of page.querySelectorAll("[data-ask]")) button.onclick = () => save(button.dataset.ask);
  find("[data-anyway]").onclick = () => anyway();
  find("[data-cancel]").onclick = () => (warning.hidden = true);
  addEventListener("keydown", (event) => {
    if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save("save");
  });

  box.value = localStorage.getItem(unsent) ?? box.value;
  drawLines();
  ask("preview");
}
