// A file leaves by the phone's share sheet, or as a download.

/** A share needs a tap of its own, which Python's answer comes too late for. So a dialog asks. */
function offerFile(file) {
  // Chromium shares a .txt and refuses a .json.
  const files = [new File([file.text], `${file.name}.txt`, { type: "text/plain" })];
  const dialog = document.querySelector("dialog[data-sending]");
  if (!file.name.endsWith(".json") || !navigator.canShare?.({ files })) return download(file);
  dialog.querySelector("[data-share]").onclick = () =>
    navigator.share({ files }).then(
      () => dialog.close(),
      (error) => error.name === "AbortError" || dialog.querySelector("[data-download]").click(),
    );
  dialog.querySelector("[data-download]").onclick = () => (dialog.close(), download(file));
  dialog.querySelector("[data-cancel]").onclick = () => dialog.close();
  dialog.showModal();
}

async function offerEarlierFiles() {
  const place = document.querySelector("[data-earlier-files]");
  if (!place) return;
  for (const { path, content } of await earlierFiles()) {
    const onclick = () => download({ name: path.replaceAll("/", "-"), text: content() });
    const made = { className: "dj-button", type: "button", dir: "ltr", textContent: path, onclick };
    place.querySelector(".dj-row").append(Object.assign(document.createElement("button"), made));
    place.hidden = false;
  }
}
