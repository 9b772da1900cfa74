// A pupil's code runs in a second Python, which holds none of her work. So ending it loses nothing.

function codeRunner(start) {
  let python, running;

  function end() {
    python?.end();
    python = null;
  }

  /** Gives what it printed and showed. One runs at a time. */
  async function run(job) {
    if (running) end();
    const [mine, ran] = [(python ??= start()), { printed: "" }];
    running = ran;
    try {
      ran.shown = await mine.call("run", job, (text) => (ran.printed += text));
    } catch {
      if (python === mine) end(); // it ran out of memory, or ended itself
    }
    if (running === ran) running = null;
    return ran;
  }

  return { run, stop: () => running && end() };
}

// A new line starts as far in as the last, and further after a colon. Tab still leaves the box.
whenAttached.push((root) =>
  root.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || !box.matches(".dj-source")) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return box.form.requestSubmit();
    const line = box.value.slice(0, box.selectionStart).split("\n").pop();
    const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`); // the one way to type that Undo knows
    box.rows = Math.max(box.rows, box.value.split("\n").length + 1);
  }),
);
