// A step chart of how many backports a branch was owed, day by day.

const CHART_DAYS_AT_LEAST = 14;

const shape = (tag, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function backlogChart(points, now) {
  const today = Math.floor(now / DAY) * DAY;
  const first = Math.min(points[0].day - DAY, today - CHART_DAYS_AT_LEAST * DAY);
  const days = (today - first) / DAY + 1;
  const peak = Math.max(1, ...points.map((point) => point.owed));
  const owedOn = (day) => points.findLast((point) => point.day <= day)?.owed ?? 0;
  const steps = points.map((point) => `H${(point.day - first) / DAY}V${peak - point.owed}`);
  const line = `M0 ${peak}${steps.join("")}H${days}`;

  const reading = element("span", { class: "reading" });
  const cursor = shape("path", { class: "cursor" });
  function read(day) {
    fill(reading, `${owedOn(day)} on ${date(day)}`);
    cursor.setAttribute("d", day === today ? "" : `M${(day - first) / DAY + 0.5} 0V${peak}`);
  }
  const plot = shape("svg", {
    viewBox: `0 0 ${days} ${peak}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Backports owed since ${date(first)}: at most ${peak}, now ${owedOn(today)}`,
  }, shape("path", { class: "area", d: `${line}V${peak}Z` }),
  shape("path", { class: "line", d: line }), cursor);

  function readAt({ clientX }) {
    const box = plot.getBoundingClientRect();
    const day = first + Math.floor(((clientX - box.left) / box.width) * days) * DAY;
    read(Math.max(first, Math.min(today, day)));
  }
  plot.addEventListener("pointerdown", readAt);
  plot.addEventListener("pointermove", readAt);
  // A finger leaves as soon as it is lifted, and its reading must stay.
  plot.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && read(today));
  read(today);

  const axis = (name, ...labels) =>
    element("div", { class: name, "aria-hidden": "true" },
      labels.map((label) => element("span", {}, label)));
  return element("figure", { class: "chart" },
    element("figcaption", {}, element("span", {}, "Wanted and not there, over time"), reading),
    axis("y-axis", String(peak), "0"), plot, axis("x-axis", date(first), date(today)));
}
