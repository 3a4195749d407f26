// Lays out why a change stands as it does on a branch, and what to do about it.

const onBranch = (branch) => `git switch ${shellWord(branch)} &&`;

function evidenceOn(repo, cell) {
  const fact = (term, ...words) => [element("dt", {}, term), element("dd", {}, words)];
  const { words } = repo;
  const detail = ([label, text, key]) => fact(words[label], key && changeLink(repo, changeOf(key)), words[text]);
  const remedy = ([label, line]) => fact(words[label],
    copyable(words[line] === cell.git_line ? `${onBranch(cell.branch)} ${words[line]}` : words[line]));
  const facts = present([
    cell.because && fact("Wanted", cell.because),
    cell.score && fact("Suggested", joined([percent(cell.score), cell.reasons], ": ")),
    cell.details?.map(detail),
    cell.want_line && fact("To take it", copyable(cell.want_line)),
    cell.decline_line && fact("To decline", copyable(cell.decline_line)),
    cell.remedies?.map(remedy),
  ]);

  return element("div", {},
    element("h3", {}, cell.branch, " ", badge(cell)),
    facts.length ? element("dl", {}, facts) : element("p", {}, STATES[cell.state][1]));
}

// The branch that was asked about comes first.
function evidenceOf(repo, change, first) {
  const cells = present(repo.active.map(({ name }) => change.cells.get(name)));
  cells.sort((a, b) => (b.branch === first) - (a.branch === first));
  return cells.map((cell) => evidenceOn(repo, cell));
}

// For the address. No branch has a colon in its name.
const cellName = (change, branch) => `${keyOf(change)}:${branch}`;

function evidenceButton(cell, face) {
  return element("button", {
    type: "button",
    class: "opener",
    value: cellName(cell.change, cell.branch),
    title: "Show the evidence",
    "aria-label": `${nameOf(cell.change)} is ${cell.state} on ${cell.branch}: evidence`,
  }, face);
}
