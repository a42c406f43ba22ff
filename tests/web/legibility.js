// Measures every line of text that shows, and knows nothing of how the pages fit theirs.
(within) => {
  const SLACK = 1.5;
  const faults = new Set();
  const lines = [];
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const pokesOutSideways = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  const pokesOutUpright = (line, box) => line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;
  const meet = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

  // What scrolls under a bar does not overlap it, so each bar and each scrolling box is a layer.
  function layerOf(element) {
    return ancestors(element).find((box) => {
      const style = getComputedStyle(box);
      return /fixed|sticky/.test(style.position) || /auto|scroll/.test(style.overflowY);
    });
  }

  function checkBounds(line, element, text) {
    let scrolls = false;
    for (const box of ancestors(element)) {
      const style = getComputedStyle(box);
      const bounds = box.getBoundingClientRect();
      const isBlock = box instanceof HTMLElement && !/^(inline|contents)$/.test(style.display);
      if (isBlock && pokesOutSideways(line, bounds)) faults.add(`cut or spilt sideways: ${text}`);
      scrolls ||= /auto|scroll/.test(style.overflowY);
      const hasEdge = style.overflowY !== "visible" || box.matches("button, .panel");
      if (isBlock && hasEdge && !scrolls && pokesOutUpright(line, bounds)) faults.add(`sliced: ${text}`);
      if (style.position === "fixed") {
        if (!scrolls && pokesOutUpright(line, { top: 0, bottom: innerHeight })) faults.add(`sliced: ${text}`);
        break;
      }
    }
    if (pokesOutSideways(line, { left: 0, right: innerWidth })) faults.add(`off the page: ${text}`);
    const frame = element.closest("svg g")?.querySelector("rect").getBoundingClientRect();
    if (frame && (pokesOutSideways(line, frame) || pokesOutUpright(line, frame))) faults.add(`out of its box: ${text}`);
  }

  const walker = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const text = node.data.trim().slice(0, 40);
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (element.closest("#view") && /…( \d+)?$/.test(node.data.trim())) faults.add(`cut to a stub: ${text}`);
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom, height, width } of range.getClientRects()) {
      // A line's box has room above and below its letters.
      const line = { left, right, top: top + height * 0.18, bottom: bottom - height * 0.18 };
      if (width < SLACK) continue;
      checkBounds(line, element, text);
      lines.push({ ...line, node, text, layer: layerOf(element) });
    }
  }

  lines.forEach((one, index) => {
    for (const other of lines.slice(index + 1)) {
      if (one.layer === other.layer && meet(one, other)) faults.add(`overlapping: ${one.text} / ${other.text}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  return Array.from(faults);
}
