// A step of a lesson: the reply stays in view, and the words can be read aloud.

const REPLIES = ".dj-question .dj-feedback, .dj-question .dj-hint, .dj-question .dj-solution";
const READ_ALOUD = ".dj-prose > :not(details):not(.dj-spoken), .dj-words, .dj-how, .dj-goal, .dj-said, .dj-prompt, .dj-option, " + REPLIES;
const repliesShown = new WeakMap();

whenAttached.push((root) => {
  root.toggleAttribute("data-board", Boolean(root.querySelector(".dj-board")));
  for (const reply of root.querySelectorAll(REPLIES)) repliesShown.set(reply, reply.textContent);
});

whenPatched.push((root) => {
  const replies = [...root.querySelectorAll(REPLIES)];
  const fresh = replies.filter((reply) => reply.textContent && repliesShown.get(reply) !== reply.textContent);
  for (const reply of replies) repliesShown.set(reply, reply.textContent);
  // The first comes last, so that it wins where all of them don't fit.
  if (root.closest(".dj-stepper")) for (const reply of fresh.reverse()) reply.scrollIntoView({ block: "nearest" });
  offerVoice(root);
});

/** Only a voice on the device: the others send the words to a server. */
function ownVoice() {
  const language = document.querySelector(".dj-stepper-main [lang]")?.lang;
  return window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));
}

function offerVoice(root) {
  const button = root.querySelector("[data-aloud]");
  if (button) button.hidden = !ownVoice();
}

whenAttached.push((root) => {
  if (!root.querySelector("[data-aloud]") || !window.speechSynthesis) return;
  speechSynthesis.cancel();
  speechSynthesis.onvoiceschanged = () => offerVoice(root);
  offerVoice(root);
  root.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-aloud]")) return;
    if (speechSynthesis.speaking) return speechSynthesis.cancel();
    for (const piece of document.querySelector(".dj-stepper-main").querySelectorAll(READ_ALOUD)) {
      if (!piece.offsetParent || !piece.textContent.trim()) continue;
      const words = new SpeechSynthesisUtterance(piece.getAttribute("aria-label") ?? piece.textContent);
      speechSynthesis.speak(Object.assign(words, { voice: ownVoice(), lang: ownVoice().lang }));
    }
  });
});
