// What the board does beyond its attributes. No rule of the game is here.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PHONE_WIDTH = 560;
const cardsSeen = new WeakMap(); // for each place, the text of the card that lay there

function centreOf(node) {
  const box = node.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/** The arrow keys walk over the cards and piles as they lie on the screen. */
function walkOverCards(root, event) {
  const arrow = ARROWS[event.key];
  if (!arrow || !event.target.matches(".dj-place")) return;
  event.preventDefault();
  const [x, y] = centreOf(event.target);
  let [nearest, least] = [null, Infinity];
  for (const place of root.querySelectorAll("button.dj-place")) {
    const [placeX, placeY] = centreOf(place);
    const ahead = (placeX - x) * arrow[0] + (placeY - y) * arrow[1];
    const aside = Math.abs((placeX - x) * arrow[1] + (placeY - y) * arrow[0]);
    if (ahead > 10 && ahead + 3 * aside < least) [nearest, least] = [place, ahead + 3 * aside];
  }
  nearest?.focus();
}

/** Let new cards turn over, or fly in from the pile that they came from, one seat after another. */
function animateCards(root, added) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const turn = (node) => Number(node.dataset.key.replace("flight", ""));
  const flights = added.filter((node) => node.matches(".dj-flight")).sort((one, other) => turn(one) - turn(other));
  for (const place of root.querySelectorAll(".dj-place")) {
    const [card, before] = [place.querySelector(".dj-flight, .dj-face"), cardsSeen.get(place)];
    cardsSeen.set(place, card?.textContent ?? "");
    if (!card || before === undefined || (before === card.textContent && !flights.includes(card))) continue;
    const source = card.closest("[data-from]")?.dataset.from;
    const pile = source && root.querySelector(`[data-place=${card.closest(".dj-seat:not([data-bot])") ? "hand" : source}]`);
    if (!pile) {
      card.animate({ transform: ["scaleX(0.2)", "none"] }, 160);
      continue;
    }
    const [[fromX, fromY], [x, y]] = [centreOf(pile), centreOf(place)];
    const order = Math.max(flights.indexOf(card), 0);
    card.animate(
      { transform: [`translate(${fromX - x}px, ${fromY - y}px)`, "none"], zIndex: [5, 5], opacity: [0, 1, 1, 1] },
      { duration: order ? 420 : 220, delay: 150 * order, easing: "ease-out", fill: "backwards" },
    );
  }
}

/** Cards are sized by the felt's width. Container queries would do it, but a school's browsers lack them. */
function fitFelt(root) {
  const ruler = root.querySelector(".dj-whole > .dj-ruler");
  if (!ruler || ruler.measurer) return;
  ruler.measurer = new ResizeObserver(() => {
    if (!ruler.offsetWidth) return; // out of sight
    root.style.setProperty("--dj-room", `${ruler.offsetWidth}px`);
    root.toggleAttribute("data-narrow", root.offsetWidth < PHONE_WIDTH);
  });
  ruler.measurer.observe(ruler);
}

/** In New game, one empty seat is offered at a time, and only a person has a name. */
function tidyChairs(root) {
  let afterEmpty = false;
  for (const row of root.querySelectorAll(".dj-chairs > .dj-row")) {
    const [kind, name] = row.children;
    row.hidden = afterEmpty && !kind.value;
    name.hidden = kind.value !== "person";
    afterEmpty = !kind.value;
  }
}

/** Bring into view what the user's own click has opened: a round's end, a panel, or a reply to her. */
function revealNews(root, added) {
  if (!root.clicked) return;
  const { do: action, value } = root.clicked.dataset;
  const wanted = action === "panel" ? `.dj-pane.dj-${value}` : ".dj-penalty, .dj-quiz .dj-drawing";
  const news = added.find((node) => node.matches(wanted)) ?? root.clicked.closest(".dj-quiz");
  news?.closest(".dj-status, .dj-pane")?.scrollIntoView({ block: "nearest" });
  root.clicked = null;
}

whenAttached.push((root) => {
  root.addEventListener("keydown", (event) => walkOverCards(root, event));
  root.addEventListener("change", () => tidyChairs(root));
  root.addEventListener("click", ({ target }) => {
    root.clicked = target.closest("button");
    if (!target.closest("[data-fill]")) return;
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  });
});
whenAttached.push(fitFelt, tidyChairs);
whenPatched.push(fitFelt, tidyChairs, revealNews, animateCards);
