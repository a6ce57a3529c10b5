// Draws a text with its links, entities, quotations and network. page.css holds the style.
//
//   whomPage.draw(element, { title, text, links, entities, quotes, edges })
//
// links:    [{ start, end, confidence, entity, antecedents: [{ start, end }], runners_up: [{ confidence, antecedents }] }]
// entities: [{ entity, name, kind, mentions: [{ start, end }] }], most mentioned first. `id` may stand for `entity`.
// quotes:   [{ start, end, speaker, confidence }], where `speaker` is an entity's number, or null or 0 if unknown.
// edges:    [{ source, target, paragraphs, answers }], as `whom network` gives them.
// text:     a string, or an array of strings such as its code points. The offsets index it.
// The title, kinds, runners-up, quotations and edges are optional. Drawing again replaces what the element holds, and keeps
// the picked entity and the scroll position. A click on a mention picks its entity, unless the event's default is prevented.
// Each paragraph (p), pronoun (b), phrase (span) and speaker (cite) has its offset as `data-start`.

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {{ confidence: number, antecedents: Span[] }} PageAnswer
 * @typedef {Span & PageAnswer & { entity?: number | null, runners_up?: PageAnswer[] }} PageLink
 * @typedef {{ entity?: number, id?: number, name: string, kind?: string, mentions: Span[] }} PageEntity
 * @typedef {Span & { speaker: number | null, confidence: number }} PageQuote
 * @typedef {{ source: number, target: number, paragraphs: number, answers: number }} PageEdge
 * @typedef {{ text: string | string[], links: PageLink[], entities: PageEntity[], quotes: PageQuote[] }} ProseData
 * @typedef {Pick<ProseData, "text" | "links"> & Partial<ProseData> & { title?: string, edges?: PageEdge[] }} PageData
 * @typedef {Span & { entity?: number | null, link?: PageLink, quote?: PageQuote }} Mark
 */
globalThis.whomPage ??= (() => {
  const minConfidentProbability = 0.7;
  const colourCount = 8;
  const maxArcLines = 1.5;
  const maxLabelLength = 24;
  const labelGap = 6;
  const initialParagraphCount = 6;
  // Enough one-line paragraphs to fill a tall screen.
  const neighbourParagraphCount = 60;
  const entitiesPerBatch = 40;
  const maxGraphNodes = 12;
  const maxNodeLabelLength = 16;
  const maxPairRows = 10;
  const wrappedLineLength = { min: 55, max: 100 };
  /** @type {WeakMap<HTMLElement, { prose: Prose, arcs: Arcs, picker: Picker, network: NetworkView }>} */
  const pages = new WeakMap();
  let tipCount = 0;

  const getId = (/** @type {PageEntity} */ entity) => entity.entity ?? entity.id;
  const getKey = (/** @type {Span} */ span) => span.start + "-" + span.end;
  const isLowConfidence = (/** @type {PageLink} */ link) => link.antecedents.length > 0 && link.confidence < minConfidentProbability;
  const toPercent = (/** @type {number} */ probability) => Math.round(100 * probability);
  const formatCount = (/** @type {number} */ count) => count.toLocaleString("en");

  /** @template {Element} T @param {T} element @param {object} attributes @param {(Node | string)[]} children */
  function fillElement(element, attributes, children) {
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  }
  /** @type {(name: string, attributes?: object, ...children: (Node | string)[]) => HTMLElement} */
  const html = (name, attributes = {}, ...children) => fillElement(document.createElement(name), attributes, children);
  /** @type {(name: string, attributes?: object, ...children: (Node | string)[]) => SVGElement} */
  const svg = (name, attributes = {}, ...children) =>
    fillElement(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

  /** @param {object} attributes @param {() => void} onclick @param {(Node | string)[]} children */
  function createButton(attributes, onclick, ...children) {
    return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick });
  }

  /** Whether the lines are prose that was wrapped at a fixed width, and so may be wrapped again. @param {string[]} lines */
  function isHardWrapped(lines) {
    const isFull = (/** @type {string} */ line) => line.length >= wrappedLineLength.min && line.length <= wrappedLineLength.max;
    return lines.slice(0, -1).every(isFull) && lines.slice(1).some((line) => /^\s*\p{Ll}+(?![\p{L}\p{N}]*:)/u.test(line));
  }

  /** The paragraphs, with one for each line unless they are hard-wrapped. @param {PageData["text"]} text */
  function splitParagraphs(text) {
    // One UTF-16 unit for each element keeps the offsets.
    const units = Array.isArray(text) ? text.map((character) => (character.length === 1 ? character : "\ufffd")).join("") : text;
    /** @type {(Span & { isContinued?: boolean })[][]} */
    const groups = [];
    for (const { index: start, 0: line } of units.matchAll(/[^\r\n]+/g)) {
      if (line.trim() === "") continue;
      const previous = groups.at(-1)?.at(-1);
      const span = { start, end: start + line.length };
      if (!previous || !/^(\r\n?|\n)$/.test(units.slice(previous.end, start))) groups.push([]);
      else previous.isContinued = true;
      groups[groups.length - 1].push(span);
    }
    return groups.flatMap((lines) =>
      isHardWrapped(lines.map(({ start, end }) => units.slice(start, end)))
        ? [{ start: lines[0].start, end: lines[lines.length - 1].end }]
        : lines,
    );
  }

  /** In the order of the text, an outer span before the ones inside it. @param {ProseData} data */
  function listMarks({ links, entities, quotes }) {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    const addMark = (/** @type {Span} */ span, /** @type {Partial<Mark>} */ fields) =>
      marks.set(getKey(span), { ...fields, ...marks.get(getKey(span)), start: span.start, end: span.end });
    for (const link of links) addMark(link, link.entity ? { link, entity: link.entity } : { link });
    for (const entity of entities) for (const span of entity.mentions) addMark(span, { entity: getId(entity) });
    for (const link of links) for (const span of link.antecedents) addMark(span, { entity: link.entity });
    /** @type {Mark[]} */
    const quoteMarks = quotes.map((quote) => ({ start: quote.start, end: quote.end, quote }));
    return [...quoteMarks, ...marks.values()].sort((left, right) => left.start - right.start || right.end - left.end);
  }

  /** The text, with an element around each mention and quotation. */
  class Prose {
    /** @param {ProseData} data */
    constructor(data) {
      this.text = data.text;
      this.element = html("div", { class: "prose" });
      /** @type {Map<unknown, PageEntity>} */
      this.entityById = new Map(data.entities.map((entity) => [getId(entity), entity]));
      /** @type {Map<unknown, string>} */
      this.colourById = new Map(data.entities.map((entity, rank) => [getId(entity), "c" + (rank % colourCount)]));
      /** @type {Map<unknown, Mark>} */
      this.markByElement = new Map();
      /** A span's first element. It has another in each further paragraph. @type {Map<string, HTMLElement>} */
      this.elementByKey = new Map();
      /** @type {HTMLElement[]} */
      this.paragraphs = [];
      this.writeParagraphs(listMarks(data));
    }

    /** @param {Span} span */
    sliceText({ start, end }) {
      const part = this.text.slice(start, end);
      return Array.isArray(part) ? part.join("") : part;
    }

    findElements = (/** @type {Span[]} */ spans) => spans.flatMap((span) => this.elementByKey.get(getKey(span)) ?? []);
    getColour = (/** @type {unknown} */ id) => this.colourById.get(id) ?? "c0";

    /** @param {PageQuote} quote @param {number} start The offset of the part that is in this paragraph. */
    createQuote(quote, start) {
      const speaker = this.entityById.get(quote.speaker);
      const element = html("q", speaker ? { class: this.getColour(quote.speaker), "data-speaker": quote.speaker } : {});
      if (start > quote.start) return element;
      // The style draws the name from the attribute, so it is no part of the text that is copied or counted.
      const name = speaker ? speaker.name + (quote.confidence < minConfidentProbability ? "?" : "") : "Unknown";
      const label = html("cite", { tabindex: 0, "data-start": start, "data-name": name });
      this.markByElement.set(label, { ...quote, entity: quote.speaker, quote });
      return fillElement(element, {}, [label]);
    }

    /** @param {Mark} mark @param {number} start As above. */
    createElement(mark, start) {
      if (mark.quote) return this.createQuote(mark.quote, start);
      const element = mark.link ? html("b", { tabindex: 0 }) : html("span");
      element.dataset.start = String(mark.start);
      if (mark.entity) fillElement(element, { class: this.getColour(mark.entity), "data-e": mark.entity }, []);
      if (mark.link && isLowConfidence(mark.link)) element.classList.add("unsure");
      this.markByElement.set(element, mark);
      if (!this.elementByKey.has(getKey(mark))) this.elementByKey.set(getKey(mark), element);
      return element;
    }

    /** @param {Mark[]} marks */
    writeParagraphs(marks) {
      /** @type {Mark[]} */
      let openMarks = [];
      let nextIndex = 0;
      for (const span of splitParagraphs(this.text)) {
        while (nextIndex < marks.length && marks[nextIndex].start < span.end) openMarks.push(marks[nextIndex++]);
        const paragraph = html("p", { "data-start": span.start, ...(span.isContinued && { class: "line" }) });
        this.writeMarks(paragraph, span, openMarks);
        this.paragraphs.push(this.element.appendChild(paragraph));
        openMarks = openMarks.filter((mark) => mark.end > span.end);
      }
    }

    /** A mark that crosses the end of an outer one is clipped. @param {HTMLElement} paragraph @param {Span} span @param {Mark[]} marks */
    writeMarks(paragraph, span, marks) {
      const stack = [{ element: paragraph, end: span.end }];
      let writtenOffset = span.start;
      const advanceTo = (/** @type {number} */ offset) => {
        for (let top = stack.at(-1); top; stack.pop(), top = stack.at(-1)) {
          const end = Math.min(top.end, offset);
          if (end > writtenOffset) top.element.append(this.sliceText({ start: writtenOffset, end }));
          writtenOffset = Math.max(writtenOffset, end);
          if (top.end > offset) break;
        }
      };
      for (const mark of marks) {
        const start = Math.max(mark.start, span.start);
        advanceTo(start);
        const parent = stack[stack.length - 1];
        const element = parent.element.appendChild(this.createElement(mark, start));
        stack.push({ element, end: Math.min(mark.end, parent.end) });
      }
      advanceTo(span.end);
    }

    /** The first paragraph that ends below the top of the screen. */
    findTopParagraph = () => this.paragraphs.find((paragraph) => paragraph.getBoundingClientRect().bottom > 0);

    /**
     * Off-screen paragraphs have estimated heights, so a scroll would miss its target unless they are laid out first.
     * @param {Element} element
     */
    layOutAround(element) {
      const index = this.paragraphs.findIndex((paragraph) => paragraph.contains(element));
      const neighbours = this.paragraphs.slice(Math.max(0, index - neighbourParagraphCount), index + neighbourParagraphCount);
      for (const paragraph of neighbours) paragraph.classList.add("laid-out");
    }
  }

  /** The arcs from pronouns to their antecedents, and the tooltip of the mark that is pointed at. */
  class Arcs {
    /** @param {Prose} prose */
    constructor(prose) {
      const root = prose.element;
      this.prose = prose;
      /** @type {Map<Element, SVGElement>} */
      this.groupByParagraph = new Map();
      /** @type {HTMLElement[]} */
      this.highlighted = [];
      this.links = svg("g");
      this.chosen = svg("g", { class: "chosen" });
      this.tip = html("div", { class: "tip", role: "tooltip", id: "whom-tip-" + ++tipCount, hidden: "" });
      root.append(svg("svg", { "aria-hidden": "true" }, this.links, this.chosen), this.tip);
      this.measuringContext = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

      // Only the paragraphs near the screen are drawn, so that the cost of scrolling does not grow with the text.
      this.viewportObserver = new IntersectionObserver((entries) => this.drawParagraphs(entries), { rootMargin: "100% 0px" });
      this.drawImmediately(prose.paragraphs.slice(0, initialParagraphCount));
      for (const paragraph of prose.paragraphs) this.viewportObserver.observe(paragraph);
      this.resizeObserver = new ResizeObserver(() => {
        this.drawImmediately([...this.groupByParagraph.keys()]);
        this.showTip(this.highlighted[0]);
      });
      this.resizeObserver.observe(root);

      const followPointer = (/** @type {Event} */ { target }) =>
        this.showTip(/** @type {HTMLElement} */ (prose.markByElement.has(target) ? target : document.activeElement));
      root.addEventListener("pointerover", followPointer);
      root.addEventListener("focusin", followPointer);
      root.addEventListener("focusout", () => this.showTip());
      this.onKey = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.showTip();
      addEventListener("keydown", this.onKey);
    }

    stop() {
      this.viewportObserver.disconnect();
      this.resizeObserver.disconnect();
      removeEventListener("keydown", this.onKey);
    }

    /** The box of the element's last line, relative to the text. @param {Element} element */
    measureBox(element) {
      const box = [...element.getClientRects()].pop() ?? new DOMRect();
      const origin = this.prose.element.getBoundingClientRect();
      const left = box.left - origin.left;
      return { left, x: left + box.width / 2, top: box.top - origin.top, bottom: box.bottom - origin.top };
    }

    /** @param {PageLink} link */
    createGroup = (link) => svg("g", { class: this.prose.getColour(link.entity) + (isLowConfidence(link) ? " unsure" : "") });

    /** @param {HTMLElement} pronoun @param {PageLink} link */
    drawArcs(pronoun, link) {
      const group = this.createGroup(link);
      const from = this.measureBox(pronoun);
      for (const phrase of this.prose.findElements(link.antecedents)) {
        const to = this.measureBox(phrase);
        const isSameLine = from.top < to.bottom;
        const y = isSameLine ? to.top : to.bottom;
        const arcHeight = Math.min(6 + Math.abs(from.x - to.x) / 16, 18);
        const controlYs = isSameLine ? [from.top - arcHeight, y - arcHeight] : [(from.top + y) / 2 - 4, (from.top + y) / 2 + 4];
        const d = `M${from.x} ${from.top}C${from.x} ${controlYs[0]} ${to.x} ${controlYs[1]} ${to.x} ${y}`;
        group.append(svg("path", { d }), svg("circle", { cx: to.x, cy: y, r: 2.25 }));
      }
      return group;
    }

    /** The longest form of the link's label that is at most `maxWidth` wide, or "". @param {PageLink} link @param {number} maxWidth */
    fitLabel(link, maxWidth) {
      const name = [...(this.prose.entityById.get(link.entity)?.name ?? this.formatAnswer(link))];
      for (let length = Math.min(name.length, maxLabelLength); length > 0; length--) {
        const label = name.slice(0, length).join("") + (length < name.length ? "…" : "") + (isLowConfidence(link) ? "?" : "");
        if (this.measuringContext.measureText(label).width <= maxWidth) return label;
      }
      return "";
    }

    /**
     * Each label lies between the end of the one before it and the next labelled pronoun on its line.
     * @param {{ link: PageLink, box: ReturnType<Arcs["measureBox"]> }[]} labels In the order of the text.
     */
    drawLabels(labels) {
      const lineWidth = this.prose.element.clientWidth;
      let minLeft = 0;
      return labels.map(({ link, box }, index) => {
        const next = labels[index + 1]?.box;
        const isLastOnLine = !next || next.top >= box.bottom;
        const maxRight = isLastOnLine ? lineWidth : next.left - labelGap;
        const label = this.fitLabel(link, maxRight - minLeft);
        const { width } = this.measuringContext.measureText(label);
        const x = Math.max(minLeft, Math.min(box.x - width / 2, maxRight - width));
        minLeft = isLastOnLine ? 0 : x + width + labelGap;
        return fillElement(this.createGroup(link), {}, label ? [svg("text", { x, y: box.top - 2 }, label)] : []);
      });
    }

    /** An arc across many lines would strike through the text, so a far antecedent is named above its pronoun. @param {Element} paragraph */
    drawLinks(paragraph) {
      const maxDistance = maxArcLines * parseFloat(getComputedStyle(this.prose.element).lineHeight);
      const arcs = svg("g");
      const labels = [];
      for (const pronoun of /** @type {NodeListOf<HTMLElement>} */ (paragraph.querySelectorAll("b[data-e]"))) {
        const link = this.prose.markByElement.get(pronoun)?.link;
        // A quotation's label already names its "I".
        if (!link?.entity || pronoun.closest("q")?.dataset.speaker === pronoun.dataset.e) continue;
        const box = this.measureBox(pronoun);
        const phrases = this.prose.findElements(link.antecedents);
        const isFar = phrases.some((phrase) => Math.abs(box.top - this.measureBox(phrase).top) > maxDistance);
        if (isFar) labels.push({ link, box });
        else arcs.append(this.drawArcs(pronoun, link));
      }
      return fillElement(arcs, {}, this.drawLabels(labels));
    }

    /** @param {Element[]} paragraphs */
    drawImmediately = (paragraphs) => this.drawParagraphs(paragraphs.map((target) => ({ target, isIntersecting: true })));

    /** @param {{ target: Element, isIntersecting: boolean }[]} entries */
    drawParagraphs(entries) {
      const { fontSize, fontFamily } = getComputedStyle(this.links);
      this.measuringContext.font = `${fontSize} ${fontFamily}`;
      // Measuring all before inserting any avoids a layout for each paragraph.
      const groups = entries.map(({ target, isIntersecting }) => isIntersecting && this.drawLinks(target));
      entries.forEach(({ target }, index) => {
        const group = groups[index];
        this.groupByParagraph.get(target)?.remove();
        this.groupByParagraph.delete(target);
        if (group) this.groupByParagraph.set(target, this.links.appendChild(group));
      });
    }

    /** @param {PageAnswer} answer */
    formatAnswer = (answer) => answer.antecedents.map((span) => this.prose.sliceText(span).replace(/\s+/g, " ")).join(" + ");

    /** @param {Mark} mark */
    createTipRows({ link, quote, entity: id }) {
      const entity = this.prose.entityById.get(id);
      const createRow = (/** @type {number} */ confidence, /** @type {string} */ text) =>
        html("div", {}, html("i", {}, toPercent(confidence) + "%"), text);
      if (quote) return [entity ? createRow(quote.confidence, "Said by " + entity.name) : html("div", {}, "Unknown speaker")];
      const answers = link ? [link, ...(link.runners_up ?? []).filter(({ confidence }) => toPercent(confidence) > 0)] : [];
      const rows = answers.map((answer) => createRow(answer.confidence, this.formatAnswer(answer) || "no antecedent"));
      return entity ? [...rows, html("div", {}, `${entity.name}, mentions: ${formatCount(entity.mentions.length)}`)] : rows;
    }

    /** Hides the tooltip unless `element` is a mark's. @param {HTMLElement} [element] */
    showTip(element) {
      for (const highlightedElement of this.highlighted) highlightedElement.classList.remove("lit");
      this.highlighted[0]?.removeAttribute("aria-describedby");
      const mark = this.prose.markByElement.get(element);
      const rows = mark ? this.createTipRows(mark) : [];
      this.highlighted = [];
      this.chosen.replaceChildren();
      this.tip.replaceChildren(...rows);
      this.tip.hidden = rows.length === 0;
      if (!element || this.tip.hidden) return;
      this.highlighted = [element, ...this.prose.findElements(mark?.link?.antecedents ?? [])];
      if (mark?.link) this.chosen.append(this.drawArcs(element, mark.link));
      for (const highlightedElement of this.highlighted) highlightedElement.classList.add("lit");
      element.setAttribute("aria-describedby", this.tip.id);
      const box = this.measureBox(element);
      const maxLeft = this.prose.element.clientWidth - this.tip.offsetWidth - 4;
      this.tip.style.left = Math.max(4, Math.min(box.x - 24, maxLeft)) + "px";
      this.tip.style.top = box.bottom + 8 + "px";
    }
  }

  /** The list of entities. Picking one highlights its mentions and quotations, and steps through the mentions. */
  class Picker {
    /** @param {Prose} prose @param {PageEntity[]} entities */
    constructor(prose, entities) {
      this.prose = prose;
      this.entities = entities;
      /** @type {PageEntity | undefined} */
      this.entity = undefined;
      this.mentionIndex = 0;
      /** Identifies the selected entity after a redraw, since ids are not stable. @type {{ name: string, start: number, text: string } | undefined} */
      this.savedSelection = undefined;
      /** @type {Map<unknown, HTMLElement>} */
      this.buttonByEntity = new Map();
      this.list = html("nav", { "aria-label": "Entities" });
      this.appendEntityButtons(0);
      this.position = html("output");
      this.stepper = html(
        "div",
        { class: "stepper", hidden: "" },
        this.position,
        createButton({ title: "Previous mention (P)" }, () => this.stepMention(-1), "Previous"),
        createButton({ title: "Next mention (N)" }, () => this.stepMention(1), "Next"),
        createButton({}, () => this.clearPick(), "Clear"),
      );
      this.element = html("aside", {}, this.list, this.stepper);
    }

    /** @param {PageEntity} entity */
    createEntityButton(entity) {
      const title = entity.name + (entity.kind && entity.kind !== "unknown" ? ` (${entity.kind})` : "");
      const attributes = { class: this.prose.getColour(getId(entity)), "aria-pressed": entity === this.entity, title };
      const toggle = () => (entity === this.entity ? this.clearPick() : this.goToEntity(entity));
      const count = html("i", {}, formatCount(entity.mentions.length));
      const button = createButton(attributes, toggle, html("span", {}, entity.name), count);
      this.buttonByEntity.set(entity, button);
      return button;
    }

    /** @param {number} firstRank */
    appendEntityButtons(firstRank) {
      const end = firstRank + entitiesPerBatch;
      this.list.append(...this.entities.slice(firstRank, end).map((entity) => this.createEntityButton(entity)));
      if (end >= this.entities.length) return;
      const listMore = () => {
        this.appendEntityButtons(end);
        this.buttonByEntity.get(this.entities[end])?.focus();
        moreButton.remove();
      };
      const moreButton = this.list.appendChild(createButton({ class: "more" }, listMore, `${this.entities.length - end} more`));
    }

    /** @param {PageEntity | undefined} entity */
    highlightEntity(entity) {
      const root = this.prose.element;
      this.buttonByEntity.get(this.entity)?.setAttribute("aria-pressed", "false");
      this.buttonByEntity.get(entity)?.setAttribute("aria-pressed", "true");
      this.entity = entity;
      this.stepper.hidden = !entity;
      root.classList.toggle("picking", entity !== undefined);
      for (const element of root.querySelectorAll(".picked, .current")) element.classList.remove("picked", "current");
      if (!entity) return;
      const quotes = root.querySelectorAll(`q[data-speaker="${Number(getId(entity))}"]`);
      for (const element of [...this.prose.findElements(entity.mentions), ...quotes]) element.classList.add("picked");
    }

    /** Returns the mention's element. @param {PageEntity} entity @param {number} index Out of range, it wraps around. */
    selectMention(entity, index) {
      if (entity !== this.entity) this.highlightEntity(entity);
      const count = entity.mentions.length;
      this.mentionIndex = (index + count) % count;
      const mention = entity.mentions[this.mentionIndex];
      this.savedSelection = { name: entity.name, start: mention.start, text: this.prose.sliceText(mention) };
      const ordinal = `${formatCount(this.mentionIndex + 1)} of ${formatCount(count)}`;
      this.position.replaceChildren(html("span", {}, entity.name), html("i", {}, ordinal));
      const [element] = this.prose.findElements([mention]);
      this.prose.element.querySelector(".current")?.classList.remove("current");
      element?.classList.add("current");
      return element;
    }

    /** @param {PageEntity} entity @param {number} index */
    goToMention(entity, index) {
      const element = this.selectMention(entity, index);
      if (!element) return;
      this.prose.layOutAround(element);
      const { top, bottom } = element.getBoundingClientRect();
      // Sticky and fixed bars may cover the top and the bottom of the screen.
      if (top < innerHeight / 4 || bottom > (3 * innerHeight) / 4) element.scrollIntoView({ block: "center" });
      if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
      element.focus({ preventScroll: true });
    }

    /** @param {PageEntity} entity @param {number} offset */
    static findMentionFrom = (entity, offset) => entity.mentions.findIndex(({ start }) => start >= offset);

    /** Goes to its first mention from the top of the screen on, or else its last. @param {PageEntity} entity */
    goToEntity(entity) {
      this.goToMention(entity, Picker.findMentionFrom(entity, Number(this.prose.findTopParagraph()?.dataset.start)));
    }

    /** @param {number} distance */
    stepMention(distance) {
      if (this.entity) this.goToMention(this.entity, this.mentionIndex + distance);
    }

    clearPick() {
      if (this.stepper.contains(document.activeElement)) this.buttonByEntity.get(this.entity)?.focus({ preventScroll: true });
      this.savedSelection = undefined;
      this.highlightEntity(undefined);
    }

    /** Picks the entity of that name, or else the one that now has that mention. @param {Picker["savedSelection"]} savedSelection */
    restorePick(savedSelection) {
      this.savedSelection = savedSelection;
      if (!savedSelection) return;
      const hasMention = (/** @type {PageEntity} */ { mentions }) =>
        mentions.some((span) => span.start === savedSelection.start && this.prose.sliceText(span) === savedSelection.text);
      const sameNameEntities = this.entities.filter(({ name }) => name === savedSelection.name);
      const entity = sameNameEntities.find(hasMention) ?? sameNameEntities[0] ?? this.entities.find(hasMention);
      if (entity) this.selectMention(entity, Picker.findMentionFrom(entity, savedSelection.start));
    }

    /** @param {MouseEvent | KeyboardEvent} event */
    handleEvent(event) {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = "key" in event ? event.key.toLowerCase() : "enter";
      if (this.entity && (key === "n" || key === "p")) {
        event.preventDefault();
        return this.stepMention(key === "n" ? 1 : -1);
      }
      const mark = this.prose.markByElement.get(event.target);
      const entity = this.prose.entityById.get(mark?.entity);
      if (key === "enter" && mark && entity) this.selectMention(entity, Picker.findMentionFrom(entity, mark.start));
    }
  }

  /** The network as a graph and a table: of the most mentioned people, or of one person and their closest neighbours. */
  class NetworkView {
    /** @param {Prose} prose @param {PageEdge[]} edges @param {{ element: HTMLElement, person?: PageEntity }} [previous] Its state is kept. */
    constructor(prose, edges, previous) {
      this.prose = prose;
      const connectedIds = new Set(edges.flatMap(({ source, target }) => [source, target]));
      this.people = [...prose.entityById.values()].filter((entity) => connectedIds.has(Number(getId(entity))));
      this.pairs = this.listPairs(edges);
      /** @type {PageEntity | undefined} */
      this.person = undefined;
      const options = this.people.map(({ name }) => html("option", {}, name));
      this.menu = /** @type {HTMLSelectElement} */ (html("select", {}, html("option", {}, "Most mentioned"), ...options));
      this.menu.onchange = () => this.showPerson(this.people[this.menu.selectedIndex - 1]);
      this.figure = html("figure");
      const summary = html("summary", {}, `Network of ${formatCount(this.people.length)} people`);
      this.element = html("details", { class: "network" }, summary, html("label", {}, "Show ", this.menu), this.figure);
      this.element.hidden = this.pairs.length === 0;
      this.element.toggleAttribute("open", previous?.element.hasAttribute("open") ?? false);
      this.showPerson(this.people.find(({ name }) => name === previous?.person?.name));
    }

    /** Joins the two directions of each edge, heaviest first. `answers` has a count for each of `ends`. @param {PageEdge[]} edges */
    listPairs(edges) {
      /** @type {Map<string, { ends: PageEntity[], paragraphs: number, answers: number[], weight: number }>} */
      const pairs = new Map();
      for (const { source, target, paragraphs, answers } of edges) {
        const ends = [source, target].flatMap((id) => this.prose.entityById.get(id) ?? []);
        if (ends.length < 2) continue;
        const reverse = pairs.get(`${target}-${source}`);
        if (reverse) Object.assign(reverse, { answers: [reverse.answers[0], answers], weight: reverse.weight + answers });
        else pairs.set(`${source}-${target}`, { ends, paragraphs, answers: [answers, 0], weight: paragraphs + answers });
      }
      return [...pairs.values()].sort((left, right) => right.weight - left.weight);
    }

    /** @param {PageEntity | undefined} person */
    showPerson(person) {
      this.person = person;
      this.menu.selectedIndex = person ? this.people.indexOf(person) + 1 : 0;
      const pairs = this.pairs.filter(({ ends }) => !person || ends.includes(person));
      const nodes = person ? [...new Set([person, ...pairs.flatMap(({ ends }) => ends)])] : this.people;
      this.figure.replaceChildren(this.drawGraph(nodes.slice(0, maxGraphNodes), pairs), this.createTable(pairs));
    }

    /** Nodes lie on a circle at even vertical steps, so their labels cannot overlap. @param {PageEntity[]} nodes @param {NetworkView["pairs"]} pairs */
    drawGraph(nodes, pairs) {
      const [radius, rowCount] = [90, Math.ceil(nodes.length / 2)];
      const points = nodes.map((_, index) => {
        const y = (2 * Math.floor(index / 2) + 1) / rowCount - 1;
        return { x: (index % 2 === 0 ? -radius : radius) * Math.sqrt(1 - y * y), y: radius * y * 1.8 };
      });
      const shownPairs = pairs.filter(({ ends }) => ends.every((end) => nodes.includes(end)));
      const lines = shownPairs.map(({ ends, weight }) => {
        const [from, to] = ends.map((end) => points[nodes.indexOf(end)]);
        const fraction = weight / shownPairs[0].weight;
        const stroke = { "stroke-width": 1 + 7 * fraction, "stroke-opacity": 0.2 + 0.6 * fraction };
        return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...stroke });
      });
      const marks = nodes.map((node, index) => {
        const { x, y } = points[index];
        const characters = [...node.name];
        const name = characters.length > maxNodeLabelLength ? characters.slice(0, maxNodeLabelLength - 1).join("") + "…" : node.name;
        const label = svg("text", { x: x + 12 * Math.sign(x), y: y + 5, "text-anchor": x < 0 ? "end" : "start" }, name);
        const mark = svg("g", { class: this.prose.getColour(getId(node)) }, svg("circle", { cx: x, cy: y, r: 7 }), label);
        return Object.assign(mark, { onclick: () => this.showPerson(node === this.person ? undefined : node) });
      });
      // The table and the menu give the same to a keyboard or a screen reader.
      return svg("svg", { viewBox: "-240 -160 480 320", "aria-hidden": "true" }, ...lines, ...marks);
    }

    /** @param {NetworkView["pairs"]} pairs */
    createTable(pairs) {
      const createRow = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
        html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
      const rows = pairs.slice(0, maxPairRows).map(({ ends, paragraphs, answers }) => {
        const order = ends[1] === this.person ? [1, 0] : [0, 1];
        const names = order.map((index) => ends[index].name).join(" / ");
        return createRow("td", [names, formatCount(paragraphs), order.map((index) => formatCount(answers[index])).join(" / ")]);
      });
      return html("table", {}, createRow("th", ["Closest pairs", "Shared paragraphs", "Answers"]), ...rows);
    }
  }

  /** @param {HTMLElement} element @param {PageData} data */
  function draw(element, { title, text, links, entities = [], quotes = [], edges = [] }) {
    const previous = pages.get(element);
    const anchor = element.getBoundingClientRect().top < 0 ? previous?.prose.findTopParagraph() : undefined;
    const anchorTop = anchor?.getBoundingClientRect().top ?? 0;
    previous?.arcs.stop();

    const prose = new Prose({ text, links, entities, quotes });
    const picker = new Picker(prose, entities.filter(({ mentions }) => mentions.length > 0));
    const network = new NetworkView(prose, edges, previous?.network);
    const help =
      "Each entity's mentions share a colour, and each quotation names its speaker. Dashes mark an unsure link. " +
      "Point at a word, tap it or tab to it for details. Choose an entity to step through its mentions, also with N and P.";
    const columns = html("div", { class: "columns" }, picker.element, prose.element);
    for (const type of ["click", "keydown"]) columns.addEventListener(type, picker);
    picker.restorePick(previous?.picker.savedSelection);
    element.classList.add("whom");
    element.replaceChildren(...(title ? [html("h2", {}, title)] : []), html("header", {}, help), network.element, columns);

    const newAnchor = anchor && prose.paragraphs.findLast(({ dataset }) => Number(dataset.start) <= Number(anchor.dataset.start));
    if (newAnchor) {
      prose.layOutAround(newAnchor);
      scrollBy(0, newAnchor.getBoundingClientRect().top - anchorTop);
    }
    pages.set(element, { prose, picker, network, arcs: new Arcs(prose) });
  }

  return { draw };
})();
