// A JupyterLab extension. Where a saved widget of ours would say "model not found", it shows its still picture.
// It also sets the type of our notebooks, and links the contents to the lessons' pages.
// In a lesson whose first cell has not run, it says so in place of a NameError.
// It imports nothing, so it needs no build: JupyterLab asks only for a container with `init` and `get`.
(() => {
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const ERROR = "application/vnd.jupyter.error";
  const TRACEBACK = "application/vnd.jupyter.stderr";
  const OPENING = /^<div class="dj-block"[^>]* data-again="[^>]*>/;
  const PATIENCE = 5000; // with no kernel, ipywidgets says "Loading widget..." for ever
  const STYLE = `
    .dj-notebook .jp-MarkdownOutput { font-size: 16px; }
    .dj-notebook .jp-MarkdownOutput > :not([dir]), .dj-notebook .jp-MarkdownOutput > [dir] > * { max-width: 760px; }
    .dj-notebook .jp-MarkdownOutput table { margin-inline: 0; font-size: inherit; }
    .dj-notebook .jp-MarkdownOutput :is(th, td) { text-align: center; }
    .dj-notebook .jp-MarkdownOutput details { margin: .75em 0; padding: .5em .9em; border-radius: .6em;
      border: 1px solid var(--jp-brand-color1); }
    .dj-notebook .jp-MarkdownOutput summary { cursor: pointer; }
    .dj-notebook .jp-MarkdownOutput mjx-math { padding-block: 3px; }
    .dj-notebook a.dj-no-code { white-space: nowrap; font-size: 13px; margin-inline-start: 1em; }
    .dj-first-cell { max-width: 47em; margin: .4em 0; padding: .5em .9em; border-radius: .6em; text-align: start;
      border: 2px solid var(--jp-warn-color1); font: bold 16px/1.6 Vazirmatn, system-ui, Tahoma, sans-serif; }
    .jp-MarkdownOutput > [dir=rtl] { min-width: 100%; line-height: 1.9; }
    .jp-MarkdownOutput > [dir=rtl], .jp-MarkdownOutput > [dir=rtl] mjx-utext {
      font-family: Vazirmatn, system-ui, Tahoma, sans-serif !important; }
    .jp-MarkdownOutput > [dir=rtl] :is(p, li, h1, h2, h3, h4, h5, h6) { text-align: right; }
    .jp-MarkdownOutput > [dir=rtl] :is(ul, ol):not(.list-inline) { padding: 0 2em 0 0; }
    .jp-MarkdownOutput > [dir=rtl] ol { list-style-type: persian; }
    .jp-MarkdownOutput > [dir=rtl] blockquote { border-left: none; border-right: 5px solid var(--jp-border-color2); }
    .jp-MarkdownOutput > [dir=rtl] :is(code, pre) { direction: ltr; unicode-bidi: isolate; }`;

  /** JupyterLab gives ipywidgets trusted outputs only, so their HTML can be shown as it is. */
  function showStill(node, html) {
    const [note, picture] = ["p", "div"].map((name) => document.createElement(name));
    picture.innerHTML = html;
    picture.inert = true;
    picture.className = "jp-RenderedHTMLCommon";
    picture.style.opacity = 0.7;
    const { dir, dataset } = picture.firstElementChild;
    Object.assign(note, { dir, textContent: dataset.again ?? "" });
    note.style.cssText = "margin:.3em 0;font:bold 15px/1.5 Vazirmatn,system-ui,Tahoma,sans-serif";
    node.replaceChildren(note, picture);
  }

  /** A box or a slider has no picture. In a notebook with widgets of ours, it gets their words alone. */
  function showNote(node, notebook) {
    const outputs = notebook.model.toJSON().cells.flatMap((cell) => cell.outputs ?? []);
    const opening = outputs.map((output) => String(output.data?.["text/html"]).match(OPENING)).find(Boolean);
    if (opening) showStill(node, opening[0]);
  }

  function guard(renderer, panel) {
    const render = renderer.renderModel.bind(renderer);
    const lost = () => renderer.node.textContent === "Error displaying widget: model not found";
    let last = Promise.resolve();
    let [shown, gone] = [null, null]; // the ids of models

    async function attempt(output) {
      const [id, html] = [output.data[VIEW].model_id, output.data["text/html"]];
      if (id === shown) return;
      const views = renderer.widgets.length;
      const rendering = render(output);
      const slow = setTimeout(() => panel.sessionContext.session?.kernel || showStill(renderer.node, html), PATIENCE);
      if (id === gone) showStill(renderer.node, html);
      await rendering;
      clearTimeout(slow);
      if (renderer.widgets.length > views) shown = id;
      if (!lost()) return;
      gone = id;
      showStill(renderer.node, html);
    }

    async function attemptOther(output) {
      await render(output);
      if (lost()) await render(output);
      if (lost()) showNote(renderer.node, panel.content);
    }

    // ipywidgets looks for a model for two seconds by the clock. A busy page can sleep through them while the
    // model arrives, so each widget gets a second try.
    renderer.renderModel = (output) => {
      if (!output.data["text/html"]?.includes("font-family:Vazirmatn")) return attemptOther(output);
      const first = last.then(() => attempt(output));
      last = first.then(() => renderer.isDisposed || attempt(output));
      return first;
    };
  }

  const config = () => JSON.parse(document.getElementById("jupyter-config-data").textContent);

  /** Once a lesson has begun, Python explains each NameError itself. So one that gets here came too early. */
  function explainOrder(renderer, panel) {
    const render = renderer.renderModel.bind(renderer);
    renderer.renderModel = async (output) => {
      if (output.data[ERROR]?.ename !== "NameError") return render(output);
      const first = [...panel.content.model.cells].find((cell) => cell.type === "code");
      const { dojinFirstCell } = config();
      if (!dojinFirstCell || !/^course\.start\(/m.test(first?.sharedModel.getSource())) return render(output);
      const notes = Object.entries(dojinFirstCell).map(([lang, textContent]) =>
        Object.assign(document.createElement("p"), { lang, dir: "auto", textContent, className: "dj-first-cell" }));
      delete renderer.node.dataset.mimeType; // which gives a traceback its red ground
      renderer.node.replaceChildren(...notes);
    };
  }

  /** The contents page can't know the server's address, or whether it has the lessons' pages at all. */
  function linkPages(renderer) {
    const { dojinPages } = config();
    if (!dojinPages) return renderer;
    const render = renderer.renderModel.bind(renderer);
    renderer.renderModel = async (cell) => {
      await render(cell);
      const words = renderer.node.querySelector("span.dj-no-code")?.textContent;
      for (const link of words ? renderer.node.querySelectorAll("ul > li > a") : []) {
        const [, language, id] = link.href.match(/\/(\w+)\/(\d\d)-[\w-]+\.ipynb/) ?? [];
        if (!id) continue;
        const href = `${dojinPages}/lesson/${id}?language=${language}`;
        const live = { href, target: "_blank", textContent: words, className: "dj-no-code" };
        link.after(Object.assign(document.createElement("a"), live));
      }
    };
    return renderer;
  }

  /** Markdown can't set its own type, and JupyterLab aligns paragraphs to the left whatever their direction. */
  function dress(panel) {
    if (panel.context.model.getMetadata("dojin")) panel.addClass("dj-notebook");
    if (document.getElementById("dj-notebook-style")) return;
    document.head.append(Object.assign(document.createElement("style"), { id: "dj-notebook-style", textContent: STYLE }));
  }

  function createNew(panel) {
    panel.context.ready.then(() => dress(panel));
    const { rendermime } = panel.content;
    const markdown = rendermime.getFactory("text/markdown"); // every cell of every notebook shares it
    if (markdown && !markdown.linksPages) {
      const make = markdown.createRenderer;
      Object.assign(markdown, { linksPages: true, createRenderer: (options) => linkPages(make(options)) });
    }
    const create = rendermime.createRenderer.bind(rendermime);
    rendermime.createRenderer = (type) => {
      const renderer = create(type);
      if (type === VIEW) guard(renderer, panel);
      if (type === TRACEBACK || type === ERROR) explainOrder(renderer, panel);
      return renderer;
    };
  }

  const plugin = {
    id: "dojin-learn:reopen",
    autoStart: true,
    activate: (app) => void app.docRegistry.addWidgetExtension("Notebook", { createNew }),
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["dojin-learn"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
