// A part is changed in place, since a rebuilt control would lose the focus and what was typed in it.

const NAMING_KEYS = ["for", "aria-labelledby", "aria-describedby", "aria-controls"];
const SET_BY_USER = ["value", "checked", "selected"];

/** Give each `data-key` an id of this view's own, since a page can show one part twice. */
function identify(content, view) {
  for (const node of content.querySelectorAll("[data-key]")) node.id = `${view}-${node.dataset.key}`;
  for (const name of NAMING_KEYS) {
    for (const node of content.querySelectorAll(`[${name}]`)) {
      node.setAttribute(name, node.getAttribute(name).replace(/\S+/g, (key) => `${view}-${key}`));
    }
  }
}

/** What the part last said that a field holds. */
function given(field) {
  if (field.matches("select")) return [...field.options].map((option) => [option.value, option.defaultSelected]).join();
  return [field.dataset.key, field.name, field.type, field.defaultValue, field.defaultChecked].join();
}

const isTypedIn = (field) => !field.matches("select, [type=range], [type=checkbox], [type=radio]");

/** Make `root` show `html`, and return the new elements. The fields in `moving` stay as the user has them. */
function patch(root, html, view, moving) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  identify(wanted.content, view);
  const before = new Map([...root.querySelectorAll("*")].map((node) => [node, node.id]));
  const kept = new Set(moving);
  Idiomorph.morph(root, wanted.content.childNodes, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, coming) {
        if (old.matches?.("button") && old.isEqualNode(coming)) return false; // most of a board's cards
        if (!old.matches?.("input, select, textarea")) return;
        // A slider or a box that reports each change shows the part's answer, even if that is "no".
        const followsPart = old.dataset.change && !isTypedIn(old);
        const isTyping = coming.dataset.draft && old.id === coming.id && old === document.activeElement;
        if (isTyping || (!followsPart && given(old) === given(coming))) kept.add(old);
      },
      beforeAttributeUpdated(name, node) {
        if (name === "open" && node.matches("details")) return false;
        return !(SET_BY_USER.includes(name) && kept.has(node.closest("select") ?? node));
      },
    },
  });
  return [...root.querySelectorAll("*")].filter((node) => before.get(node) !== node.id);
}
