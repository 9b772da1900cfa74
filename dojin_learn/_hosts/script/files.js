// Files, down and up.

const MOST_FILE_BYTES = 40000000; // as in `_work/contents.py`

/** Click a new element. VS Code ignores one that is not in the page. */
function clickNew(name, properties) {
  const made = Object.assign(document.createElement(name), { hidden: true }, properties);
  document.body.append(made);
  made.click();
  return made;
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  clickNew("a", { href, download: name }).remove();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Ask for a file, and pass on its name and its bytes in base 64, cut just past the size that Python refuses. */
function chooseFile(then) {
  const input = clickNew("input", { type: "file", accept: ".json,.txt,application/json" });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    const [file] = input.files;
    const reader = new FileReader();
    reader.onload = () => then(file.name, reader.result.split(",")[1] ?? "");
    if (file) reader.readAsDataURL(file.slice(0, MOST_FILE_BYTES + 1));
    input.remove();
  };
}
