// An iPhone has no full screen, so it is offered none.
whenAttached.push((root) => root.toggleAttribute("data-no-full-screen", !document.fullscreenEnabled));
