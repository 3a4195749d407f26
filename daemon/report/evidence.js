// Why a change stands as it does on a branch, and what to do about it.

const APPLIES = { clean: "applies cleanly", conflict: "conflicts" };

const onBranch = (branch) => `git switch ${shellWord(branch)} &&`;

function evidenceOn(repo, cell) {
  const fact = (term, ...words) => [element("dt", {}, term), element("dd", {}, words)];
  const backport = (found) => fact(found.status, joined([
    backportLink(repo, found),
    found.backported_at && date(seconds(found.backported_at)),
    `${found.evidence}: ${found.detail}`,
  ]));
  const since = cell.wanted_at ? `, since ${date(cell.wanted_at)}` : "";
  const wanted = cell.wanted || cell.state === "candidate" ? "wanted" : "was wanted";
  const facts = present([
    cell.wanted_because && fact(wanted, cell.wanted_because, since),
    cell.score && fact("suggested", `${percent(cell.score)}: ${cell.reasons}`),
    cell.links.map(backport),
    cell.difference && fact("code", cell.difference),
    cell.note && fact("note", cell.note),
    cell.released_in && fact("released", cell.released_in),
    cell.applies && fact("its pick", APPLIES[cell.applies]),
    cell.prerequisites?.length > 0 && fact("applies after", cell.prerequisites.join(", ")),
    cell.link_line && fact("to accept it", copyable(cell.link_line)),
    cell.waive_line && fact("to waive it", copyable(cell.waive_line)),
    cell.want_line && fact("to take it", copyable(cell.want_line)),
    cell.git_line && fact("to bring it", copyable(`${onBranch(cell.branch)} ${cell.git_line}`)),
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

function evidenceButton(cell, face) {
  return element("button", {
    type: "button",
    class: "opener",
    title: "Show the evidence",
    "aria-label": `${nameOf(cell.change)} is ${cell.state} on ${cell.branch}: evidence`,
  }, face);
}
