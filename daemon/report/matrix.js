// The table of changes against branches, and the evidence under each row.

// Laying out thousands of rows at once would make typing in the filter slow.
const ROWS_AT_A_TIME = 100;

const APPLIES = { clean: "applies cleanly", conflict: "conflicts" };

function toggleEvidence(repo, change, branch, button) {
  const row = button.closest("tr");
  const opening = button.getAttribute("aria-expanded") !== "true";

  if (row.nextElementSibling?.classList.contains("evidence")) row.nextElementSibling.remove();
  for (const other of row.querySelectorAll("button")) other.setAttribute("aria-expanded", false);
  if (!opening) return;
  button.setAttribute("aria-expanded", true);
  row.after(element("tr", { class: "evidence" },
    element("td", { colspan: row.cells.length }, evidenceOf(repo, change, branch))));
}

const openButtons = () => [...byId("matrix").querySelectorAll("[aria-expanded=true]")];

// Only that of its own branch: all of them may not fit on the screen.
function revealEvidence(button) {
  button.closest("tr").nextElementSibling?.querySelector(".evidence div")?.scrollIntoView({ block: "nearest" });
}

// What `backportd show` says of a branch on which the change has no state.
function absence(repo, change, branch) {
  const isMerged = change.state === "merged";

  if (isMerged && change.base === branch) return "landed here";
  if ((!isMerged || change.role === "merge") && !verdictOn(change, branch)) return null;
  return change.compared ? "not on it" : "unknown: its patch was not compared";
}

function matrixCell(repo, change, branch) {
  const cell = change.cells.get(branch);
  if (!cell) {
    return element("td", { class: "absent", "data-branch": branch },
      element("span", { class: "aside" }, absence(repo, change, branch)));
  }

  const button = evidenceButton(cell, badge(cell));
  button.setAttribute("aria-expanded", false);
  button.addEventListener("click", () => {
    toggleEvidence(repo, change, branch, button);
    revealEvidence(button);
    keepInAddress();
  });
  return element("td", { "data-branch": branch }, button,
    element("span", { class: "aside" }, joined([
      changeLink(repo, { pr: cell.backport_pr, sha: cell.backport_sha }),
      ["pending", "inherited"].includes(cell.state) && cell.partial && "partial",
      cell.fidelity === "adapted" && "adapted",
      cell.released_in,
      cell.state === "suggested" && absence(repo, change, branch),
      cell.score && percent(cell.score),
      cell.merge_from && `waits in ${cell.merge_from}`,
      APPLIES[cell.applies],
      cell.open_revert && element("span", {}, "open revert ", changeLink(repo, { pr: cell.open_revert })),
      cell.blocking && ["done", "partial", "inherited"].includes(cell.state) && "blocks",
    ])));
}

function matrixRow(repo, change, branches) {
  const landing = change.pr ? "merged" : "pushed with no PR";

  return element("tr", { class: "change" },
    element("th", { scope: "row", tabindex: -1 },
      changeLink(repo, change), " ", securityMark(change), element("bdi", {}, change.title),
      element("span", { class: "aside" },
        joined([change.author, change.merged_at ? `${landing} ${date(change.merged_at)}` : "not merged"]))),
    branches.map(({ name }) => matrixCell(repo, change, name)));
}

function nothingFound(repo, branches, view) {
  const [{ word, repo: named } = {}, ...others] = readWords(repo, view.text);
  const name = !others.length && isNumberOrHash(word) ? word.replace("#", "") : "PR";

  if (view.branch && !branches.length) {
    const why = repo.retired.includes(view.branch) ? "retired, and " : "";
    return `The branch ${view.branch} is ${why}not in this page.`;
  }
  if (named && !hasName(repo, named)) return `That is in ${named}, and this table is of ${repo.name}.`;
  return [
    element("p", {}, Object.values(view).some(Boolean)
      ? "Nothing matches the filter." : "Nothing was asked for or backported."),
    element("p", {},
      "This page holds what an active branch was asked for or has gained, and its best suggestions. ",
      "For any other change: ",
      element("code", {}, `backportd show ${name}`, repo.needs_naming && ` --repo ${shellWord(repo.name)}`)),
  ];
}

// A state that was chosen long before the search is easily forgotten.
function hiddenByState(repo, branches, { text, state, branch }, listed) {
  const hidden = state && text.trim() && findChanges(repo, branches, { text }).length - listed;

  return hidden && [`The state filter hides ${count(hidden, "change")} that the search finds. `,
    tableLink(repo, { text, branch }, "Clear it")];
}

// `open` names the cells whose evidence is shown.
function drawMatrix(repo, view, open = []) {
  const branches = repo.active.filter((branch) => !view.branch || branch.name === view.branch);
  const changes = branches.length ? findChanges(repo, branches, view) : [];
  const hidden = hiddenByState(repo, branches, view, changes.length);
  const { tHead, tBodies: [body] } = byId("matrix");
  const more = byId("more");
  let shown = 0;

  function showMore() {
    const rows = changes.slice(shown, shown + ROWS_AT_A_TIME)
      .map((change) => matrixRow(repo, change, branches));
    body.append(...rows);
    shown += ROWS_AT_A_TIME;
    more.hidden = shown >= changes.length;
    fill(more, `Show more (${(changes.length - shown).toLocaleString("en")} left)`);
    return rows;
  }

  const heading = (text) => element("th", { scope: "col" }, text);
  fill(tHead, element("tr", {}, heading("Change"), branches.map(({ name }) => heading(name))));
  fill(byId("filtered"), hidden);
  fill(body, !changes.length && !hidden && element("tr", {},
    element("td", { class: "nothing", colspan: branches.length + 1 }, nothingFound(repo, branches, view))));
  fill(byId("count"), `${changes.length.toLocaleString("en")} of ${count(repo.changes.length, "change")}`);
  more.onclick = () => showMore()[0].cells[0].focus();
  showMore();
  for (const [key, branch] of open.map((name) => name.split(":"))) {
    const index = changes.findIndex((change) => `${keyOf(change)}` === key);

    while (shown <= index) showMore();
    const button = body.querySelector(`[value="${CSS.escape(`${key}:${branch}`)}"]`);
    if (button) toggleEvidence(repo, changes[index], branch, button);
  }
  byId("scroller").scrollTo(0, 0);
}
