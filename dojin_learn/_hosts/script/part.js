// One part on the screen: it shows what Python draws, and sends the events that `_parts/part.py` lists.

const TICK_PAUSE = 60; // milliseconds: slow enough to watch a long run settle
const WRITING_PAUSE = 1500; // each draft of a long text is stored whole, so they don't go letter by letter
const PATIENCE = 5000;
const HALF_TURNS = ["draw", "take", "discard"];

/**
 * `host.send(event)` passes an event on, and `host.silence()` words the lack of an answer.
 * The host calls `show(html, answered)` with each drawing; `answered` is whether it follows every event sent.
 */
function attach(root, host) {
  const view = `dj${randomId()}`;
  const unanswered = new Set(); // the controls whose events are on their way
  const held = new Map(); // fields that have changed again since, so that a slider can't flood the line
  let asked = null; // the user's last event
  let ahead = null; // a card that was clicked before the answer to the first half of its turn
  let pressed = null; // the button that submits a form: Safari 14 doesn't say
  let patience, ticking, writing;

  function send(control, action, more) {
    unanswered.add(control);
    const moment = control.closest("[data-moment]")?.dataset.moment ?? "";
    patience = patience ?? setTimeout(() => warn(host.silence()), PATIENCE);
    host.send({ action, value: control.dataset.value ?? "", moment, ...more });
  }

  function ask(control, action, more, how) {
    sendHeld();
    asked = { control, ...how };
    root.classList.add("dj-waiting");
    send(control, action, more);
  }

  function sendHeld() {
    clearTimeout(writing);
    writing = null;
    const changes = [...held];
    held.clear();
    for (const [field, value] of changes) send(field, field.dataset.change ?? field.dataset.draft, { value });
  }

  function play(control, byKeyboard) {
    const move = control.dataset.move;
    // A move ends all the others, but for the first of the two opening flips.
    const firstFlip = !asked && root.querySelector("[data-first-flip]");
    for (const spent of firstFlip ? [control] : root.querySelectorAll("[data-move]")) delete spent.dataset.move;
    ask(control, "move", { value: move }, { byKeyboard, played: move });
  }

  function warn(text) {
    const alert = root.querySelector(".dj-alert");
    if (text) alert.textContent = text;
    if (alert?.textContent) alert.scrollIntoView({ block: "nearest" });
  }

  function show(html, answered) {
    if (!answered) return; // a later click has already left this drawing behind
    const [event, next] = [asked, ahead];
    clearTimeout(patience);
    asked = ahead = patience = null;
    unanswered.clear();
    const added = patch(root, html, view, held.keys());
    root.classList.remove("dj-waiting");
    if (event) {
      moveFocus(root, added, event);
      warn();
    }
    for (const hook of whenPatched) hook(root, added);
    sendHeld();
    if (next?.dataset.move) play(next, false);
    clearTimeout(ticking);
    ticking = setTimeout(tick, root.querySelector("[data-tick]")?.dataset.wait ?? TICK_PAUSE);
  }

  function tick() {
    const clock = root.querySelector("[data-tick]");
    if (clock && !unanswered.size) send(clock, clock.dataset.tick);
  }

  function changed({ target: field, type }) {
    const due = field.dataset.draft || !isTypedIn(field) ? "input" : "change";
    const isLong = field.dataset.draft && field.matches("textarea");
    if (isLong && type === "change") sendHeld();
    if (!(field.dataset.change || field.dataset.draft) || type !== due) return;
    held.set(field, field.type === "checkbox" ? (field.checked ? "1" : "") : field.value);
    if (isLong) writing = writing ?? setTimeout(sendHeld, WRITING_PAUSE);
    else if (!unanswered.has(field)) sendHeld();
  }

  root.addEventListener("input", changed);
  root.addEventListener("change", changed);
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button");
    if (!control) return;
    const { move, do: action, file, repeats } = control.dataset;
    const byKeyboard = event.detail === 0;
    const doubled = event.detail > 1 && repeats === undefined;
    // Not a pile: a late "take" must not come back as "discard".
    const early = !action && !file && HALF_TURNS.includes(asked?.played) && !control.closest(".dj-piles");
    if (doubled) event.preventDefault();
    else if (move) play(control, byKeyboard);
    else if (early && control !== asked.control) ahead = ahead ?? control;
    else if (control.getAttribute("aria-disabled") === "true") event.preventDefault();
    else if (file) chooseFile((value, bytes) => ask(control, file, { value, file: bytes }));
    else if (action) ask(control, action, {}, { byKeyboard });
    else if (control.type === "submit") pressed = control;
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const [form, button] = [event.target, pressed];
    const fields = Object.fromEntries(new FormData(form));
    pressed = null;
    if (button?.name) fields[button.name] = button.value;
    if (unanswered.has(form) && JSON.stringify(fields) === asked?.submitted) return; // Enter, twice
    const control = form.contains(document.activeElement) ? document.activeElement : (button ?? form);
    ask(form, form.dataset.submit, { form: fields }, { control, submitted: JSON.stringify(fields) });
  });
  // A key that is held down would play on, as the focus goes from move to move.
  root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

  root.classList.add("dj-root");
  root.tabIndex = -1;
  identify(root, view);
  for (const hook of whenAttached) hook(root);
  return { show, warn, close: () => [patience, ticking, writing].forEach(clearTimeout) };
}
