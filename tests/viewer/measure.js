// Replaces the page with what the browser drew, as JSON, in each diagram's own coordinates.
const all = (root, selector) => [...root.querySelectorAll(selector)];

function box(element) {
  const { x, y, width, height } = element.getBBox();
  return [x, y, x + width, y + height];
}

function naturalLength(text) {
  const copy = text.parentNode.appendChild(text.cloneNode(true));
  copy.removeAttribute("textLength");
  const length = copy.getComputedTextLength();
  copy.remove();
  return length;
}

function tag(group) {
  return {
    label: all(group, "text").map((text) => text.textContent).join(" "),
    box: box(group.querySelector(".box")),
    span: box(group.querySelector(".span")),
    texts: all(group, "text").map(box),
  };
}

function arc(group) {
  const line = group.querySelector(".line");
  const point = (at) => (({ x, y }) => [x, y])(line.getPointAtLength(at));
  const length = line.getTotalLength();
  const corners = [...line.getAttribute("d").matchAll(/Q(\S+) (\S+)/g)].map((m) => [+m[1], +m[2]]);
  line.style.strokeWidth = 8;  // A label may sit on a round corner.
  const labels = all(group.parentNode, ".role").filter((role) => {
    const [left, top, right, bottom] = box(role.querySelector(".ground"));
    const middle = new DOMPoint((left + right) / 2, (top + bottom) / 2);
    return line.isPointInStroke(middle) && corners.some(([, y]) => Math.abs(y - middle.y) < 1);
  });
  return { start: point(0), end: point(length), corners, labels: labels.map((l) => l.textContent) };
}

function lit(figure, pointed) {
  pointed.classList.add("pointed");
  const shown = (selector) => all(figure, selector).filter((g) => getComputedStyle(g).opacity == 1);
  const result = [shown(".tag").map((g) => g.firstChild.textContent), shown(".arc").length];
  pointed.classList.remove("pointed");
  return result;
}

function diagram(figure) {
  const svg = figure.querySelector("svg");
  const { x, y, width, height } = svg.viewBox.baseVal;
  return {
    frame: [x, y, x + width, y + height],
    drawn: box(svg),
    scale: svg.getBoundingClientRect().width / width,
    words: all(svg, ".words").map((text) => ({ text: text.textContent, box: box(text) })),
    stretch: figure.closest(".fonts") && all(svg, ".words").map(
      (text) => text.textLength.baseVal.value / naturalLength(text)),
    tags: all(svg, ".tag").map(tag),
    roles: all(svg, ".ground").map(box),
    arcs: all(svg, ".arc").map(arc),
    lit: figure.closest(".pointing") && all(figure, "li").map((item) => lit(figure, item)),
  };
}

window.addEventListener("load", () => {
  const result = {
    sections: all(document, "section").map((section) => all(section, "figure").map(diagram)),
    elements: [...new Set(all(document, ".joint-events *").map((each) => each.localName))],
    requests: performance.getEntriesByType("resource").length,
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    text: all(document, "h2, p").map((each) => each.textContent),
  };
  document.body.textContent = `BEGIN${encodeURIComponent(JSON.stringify(result))}END`;
});
