// The table of pull requests against branches, its filter, and the evidence under each row.

// Laying out thousands of rows at once would make typing in the filter slow.
const ROWS_AT_A_TIME = 200;

const shellWord = (word) =>
  (/^[\w./+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function evidenceOn(repo, verdict) {
  const fact = (term, ...words) => [element("dt", {}, term), element("dd", {}, words)];
  const carrier = (found) => fact(found.status, joined([
    carrierLink(repo, found),
    found.backported_at && date(found.backported_at),
    `${found.evidence}: ${found.detail}`,
  ]));
  const since = verdict.wanted_at ? `, since ${date(verdict.wanted_at)}` : "";

  return element("div", {},
    element("h3", {}, verdict.branch, " ", badge(verdict)),
    element("dl", {},
      verdict.wanted_because &&
        fact(verdict.wanted ? "wanted" : "was wanted", verdict.wanted_because, since),
      verdict.links.map(carrier),
      verdict.note && fact("note", verdict.note),
      verdict.released_in && fact("released", verdict.released_in),
      verdict.pick && fact("to do", element("code", {},
        `git switch ${shellWord(verdict.branch)} && git cherry-pick -x ${verdict.pick}`))));
}

function toggleEvidence(repo, pull, row) {
  const opening = !row.nextElementSibling?.classList.contains("evidence");
  for (const button of row.querySelectorAll("button")) button.setAttribute("aria-expanded", opening);
  if (!opening) {
    row.nextElementSibling.remove();
    return;
  }
  const verdicts = present(repo.active.map((branch) => pull.verdicts.get(branch.name)));
  row.after(element("tr", { class: "evidence" },
    element("td", { colspan: row.cells.length }, verdicts.map((one) => evidenceOn(repo, one)))));
}

function matrixCell(repo, verdict) {
  if (!verdict) return element("td", { class: "blank" });
  const { branch, state, pr, blocking, released_in } = verdict;
  return element("td", { "data-branch": branch },
    element("button", {
      type: "button",
      title: "Show the evidence",
      "aria-expanded": false,
      "aria-label": `#${pr} is ${state} on ${branch}: evidence`,
    }, badge(verdict)),
    element("span", { class: "aside" },
      joined([carrierLink(repo, verdict), released_in, blocking && state === "done" && "blocks"])));
}

function matrixRow(repo, pull, branches) {
  const row = element("tr", { class: "pull" },
    element("th", { scope: "row" },
      link(pull.url, `#${pull.pr}`), " ", element("bdi", {}, pull.title),
      element("span", { class: "aside" },
        joined([pull.author, pull.merged_at ? `merged ${date(pull.merged_at)}` : "not merged"]))),
    branches.map((branch) => matrixCell(repo, pull.verdicts.get(branch.name))));
  row.addEventListener("click", (event) => {
    if (event.target.closest("button")) toggleEvidence(repo, pull, row);
  });
  return row;
}

// What blocks comes first, and otherwise the newest.
function matchingPulls(repo, branches, { text, state }) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const cells = (pull) => present(branches.map((branch) => pull.verdicts.get(branch.name)));
  const inState = (cell) => !state || (state === "blocking" ? cell.blocking : cell.state === state);
  const found = groupBy(
    repo.pulls.filter((pull) =>
      words.every((word) => pull.words.includes(word)) && cells(pull).some(inState)),
    (pull) => cells(pull).some((cell) => cell.blocking));
  return present([found.get(true), found.get(false)]);
}

function drawMatrix(repo, view) {
  const branches = repo.active.filter((branch) => !view.branch || branch.name === view.branch);
  const pulls = matchingPulls(repo, branches, view);
  const { tHead, tBodies: [body] } = byId("matrix");
  const more = byId("more");
  let shown = 0;

  function showMore() {
    body.append(...pulls.slice(shown, shown + ROWS_AT_A_TIME)
      .map((pull) => matrixRow(repo, pull, branches)));
    shown += ROWS_AT_A_TIME;
    more.hidden = shown >= pulls.length;
    fill(more, `Show more (${(pulls.length - shown).toLocaleString("en")} left)`);
  }

  const heading = (text) => element("th", { scope: "col" }, text);
  fill(tHead, element("tr", {}, heading("Pull request"), branches.map(({ name }) => heading(name))));
  fill(body, !pulls.length && element("tr", {},
    element("td", { class: "nothing", colspan: branches.length + 1 },
      repo.pulls.length ? "Nothing matches the filter." : "Nothing was asked for or backported.")));
  fill(byId("count"),
    `${pulls.length.toLocaleString("en")} of ${count(repo.pulls.length, "pull request")}`);
  more.onclick = showMore;
  showMore();
}
