// The ± key beside an answer box: many phone and Persian keyboards hide the minus sign.

whenAttached.push((root) =>
  root.addEventListener("click", ({ target }) => {
    const box = target.closest("[data-minus]")?.parentElement.querySelector("input");
    if (!box) return;
    const unsigned = box.value.replace(/^\s*[-−]/, "");
    box.value = unsigned === box.value ? `−${unsigned}` : unsigned;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }),
);
