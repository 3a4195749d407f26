// A card for each active branch: whether it is ready, what blocks it, and what else it might take.

const BLOCKERS_ON_A_CARD = 4;
const SUGGESTIONS_ON_A_CARD = 3;

// By the viewer's clock: a page that is no longer rewritten must not go on saying "ready".
const ageOf = (repo) => Date.now() / 1000 - repo.last_success_at;
const isOld = (repo) => ageOf(repo) >= repo.max_age;
const isFromTheFuture = (repo) => ageOf(repo) < -repo.max_clock_skew;
const isCurrent = (repo) =>
  repo.complete && repo.last_success_at && !repo.last_error && !repo.lacks_issues && !isOld(repo) && !isFromTheFuture(repo);

function readiness(repo, branch, blockers) {
  const says = (kind, symbol, words) =>
    element("span", { class: `readiness ${kind}` }, mark(symbol), words);
  if (blockers.length) return says("blocked", "✕", `Blocked by ${blockers.length.toLocaleString("en")}`);
  if (!isCurrent(repo) || branch.awaited) return says("unknown", "?", "Unknown");
  return branch.has_thin_basis ? says("unknown", "–", "No blocker") : says("ready", "✓", "Ready");
}

const branchVerdict = (repo, branch) => element("span", { class: "verdict" },
  element("bdi", {}, branch.name), " ", readiness(repo, branch, blockersOn(branch)));

function allClear(repo, branch) {
  if (!isCurrent(repo)) return "Nothing blocked it when it was last read.";
  if (branch.awaited) return `GitHub has not given the patch of ${branch.awaited}.`;
  if (branch.has_thin_basis) return "Nothing blocks it, which shows little.";
  if (branch.cells.some((cell) => cell.wanted)) return "Nothing that is wanted is outstanding.";
  return "Nothing was asked for on this branch.";
}

// Filters the table, and goes there.
function tableLink(repo, filters, words) {
  const node = element("a", { href: address(repo, filters) }, words);

  node.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(node.hash);
  });
  return node;
}

function cardButton(repo, cell, face) {
  const button = evidenceButton(cell, face);

  button.addEventListener("click", () => {
    const { pr, sha } = cell.change;
    visit(address(repo, { branch: cell.branch, text: pr ? `#${pr}` : sha, open: button.value }));
  });
  return button;
}

const subject = (repo, { change }) => element("span", { class: "subject", title: change.title },
  changeLink(repo, change), " ", securityMark(change), element("bdi", {}, change.title));

function shortList(name, cells, most, line, more) {
  return cells.length && element("ul", { class: name },
    cells.slice(0, most).map((cell) => element("li", {}, line(cell))),
    cells.length > most && element("li", { class: "more" }, more));
}

function blockerList(repo, branch, blockers) {
  const line = (cell) => [
    cardButton(repo, cell, badge(cell)),
    subject(repo, cell),
    element("span", { class: "aside" }, joined([
      cell.applies === "conflict" && APPLIES.conflict,
      cell.wanted_at && element("span", { title: `Wanted since ${date(cell.wanted_at)}` },
        `${Math.max(0, Math.floor((repo.github_time - cell.wanted_at) / DAY))}d`),
    ])),
  ];
  const picked = blockers.filter((cell) => !cell.merge_from);
  const picks = present(picked.map((cell) => cell.git_line));
  const acceptances = present(picked.map((cell) => repo.words?.[cell.accept_line]));

  return [
    shortList("blockers", securityFirst(picked), BLOCKERS_ON_A_CARD, line,
      tableLink(repo, { branch: branch.name, state: "blocking" }, `All ${blockers.length.toLocaleString("en")} that block it`)),
    picks.length > 1 && element("details", {},
      element("summary", {}, `The ${picks.length} picks in merge order, for a checkout of ${branch.name}`),
      // Apart from the picks, since one paste must not both accept a change and pick it.
      acceptances.length && [
        element("p", {}, "To accept what has arrived, once you have looked at it:"),
        copyable(acceptances.join("\n")),
        element("p", {}, "To bring what you do not accept:"),
      ],
      copyable(picks.join("\n"))),
  ];
}

// One merge brings all that wait in a branch.
function mergesToMake(repo, branch, blockers) {
  const waiting = groupBy(blockers.filter((cell) => cell.merge_from), (cell) => cell.merge_from);

  return [...waiting].map(([from, cells]) => element("div", { class: "merge counts" },
    tableLink(repo, { branch: branch.name, state: "unmerged" }, count(cells.length, "change")),
    ` to be merged up from ${from}`,
    copyable(`${onBranch(branch.name)} ${cells[0].git_line}`)));
}

function suggestionList(repo, branch) {
  const cells = suggestionsOn(branch);
  const line = (cell) => [
    cardButton(repo, cell,
      element("span", { class: "badge suggested" }, mark(STATES.suggested[0]), percent(cell.score))),
    element("div", {}, subject(repo, cell), element("span", { class: "aside reasons" }, cell.reasons)),
  ];

  return cells.length && [
    element("h4", {}, "Suggested, though nobody asked"),
    shortList("suggestions", cells, SUGGESTIONS_ON_A_CARD, line,
      tableLink(repo, { branch: branch.name, state: "suggested" }, `The best ${cells.length} suggestions`)),
  ];
}

function branchCard(repo, branch) {
  const blockers = blockersOn(branch);
  const tally = (state, isCounted) =>
    branch.cells.filter((cell) => cell.state === state && isCounted(cell)).length;
  const states = Object.keys(STATES).map((state) => {
    const number = tally(state, (cell) => cell.place >= 0);
    return number && `${number.toLocaleString("en")} ${state}`;
  });
  const counted = (state, noun, words) => {
    const number = tally(state, Boolean);
    return number && tableLink(repo, { branch: branch.name, state }, `${count(number, noun)} ${words}`);
  };

  return element("article", { class: "panel branch" },
    element("div", { class: "heading" },
      element("h3", {}, branch.name), timely(element("span", {}), () => readiness(repo, branch, blockers))),
    element("p", { class: "aside" }, joined([
      commitLink(repo, branch.head_sha),
      branch.is_default && "default branch",
      branch.flows_into && `merged up into ${branch.flows_into}`,
      states,
    ])),
    !blockers.length && timely(element("p", {}), () => allClear(repo, branch)),
    branch.basis && element("p", { class: "aside" }, `Basis: ${branch.basis}.`),
    mergesToMake(repo, branch, blockers),
    blockerList(repo, branch, blockers),
    suggestionList(repo, branch),
    element("p", { class: "aside counts" }, joined([
      counted("requested", "requested PR", "not merged yet"),
      counted("unlinked", "change", "with no known source"),
    ])),
    branch.backlog.some((point) => point.owed) && backlogChart(branch.backlog, repo.github_time));
}
