-- Exactly one arm of `chosen` runs, so that what blocks is found by its index, and not by a scan.
WITH chosen (id, branch) AS (
    -- A change has no row on the branch that it was made for.
    SELECT :change, name FROM branch b
    WHERE repo_id = :repo AND :change IS NOT NULL
      AND (name IS NOT (SELECT coalesce(branch, (SELECT default_branch FROM repo WHERE id = :repo))
                        FROM changes WHERE id = :change)
           OR EXISTS (SELECT 1 FROM verdict
                      WHERE repo_id = :repo AND change_id = :change AND branch = b.name))
    UNION ALL
    SELECT change_id, branch FROM verdict INDEXED BY verdict_blocking
    WHERE repo_id = :repo AND blocking AND :change IS NULL AND :blocking
    UNION ALL
    SELECT change_id, branch FROM verdict WHERE repo_id = :repo AND :change IS NULL AND NOT :blocking
)
SELECT r.name, s.pr, s.title, s.author, s.url, l.merged_at, c.branch,
       coalesce(v.state, (SELECT 'inherited' FROM json_each(l.inherited_by) WHERE value = c.branch)),
       v.blocking AND r.tracked AND b.status = 'active', v.wanted_by, v.wanted_at, v.wanted_because,
       v.evidence, v.partial, k.pr, v.backport_sha, v.backported_at, v.released_in, v.note,
       NULL AS cherry_pick, s.sha, l.branch, v.applies,
       iif(v.state IN ('missing', 'candidate'), v.merge_from, NULL), v.left_out, v.open_revert,
       (SELECT q.changes FROM prerequisite q
        WHERE v.applies = 'conflict' AND q.repo_id = v.repo_id AND q.change_id = v.change_id
          AND q.branch = v.branch AND q.head_sha = b.head_sha),
       v.fidelity, c.id,
       iif(v.state IN ('missing', 'likely', 'candidate') OR (v.state = 'reverted' AND v.wanted)
           OR (v.state = 'inherited' AND v.blocking), l.pick, NULL),
       v.wanted,
       (SELECT d.kind <> 'want' FROM decision d
        WHERE d.repo_id = :repo AND d.change_id = c.id AND d.branch = c.branch
          AND d.kind IN ('waive', 'defer', 'want') AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
        ORDER BY d.decided_at DESC, d.id DESC LIMIT 1),
       b.status, l.compared, v.difference, v.is_rewritten, v.lacking_lines, l.pick
FROM chosen c
CROSS JOIN repo r ON r.id = :repo
CROSS JOIN branch b ON b.repo_id = :repo AND b.name = c.branch
CROSS JOIN changes s ON s.id = c.id
LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = c.id AND v.branch = c.branch
LEFT JOIN change k ON k.id = v.backport_id
LEFT JOIN landing l ON l.change_id = c.id
WHERE (:branch IS NULL OR c.branch = :branch)
  AND (NOT :blocking OR (r.tracked AND b.status = 'active'))
  AND (:author IS NULL OR s.author = :author COLLATE NOCASE)
  AND (:states IS NULL OR instr(:states, ',' || v.state || ','))
  AND (:wanted_by IS NULL OR instr(:wanted_by, ',' || v.wanted_by || ','))
  AND (:evidence IS NULL OR instr(:evidence, ',' || v.evidence || ','))
  AND (:released_in IS NULL OR (v.state = 'done' AND v.released_in = :released_in))
  AND (NOT :unreleased OR (v.state = 'done' AND v.released_in IS NULL))
  AND (:merged_since IS NULL OR l.merged_at >= :merged_since)
  AND (:merged_before IS NULL OR l.merged_at < :merged_before)
  AND (:labels IS NULL OR EXISTS (
          SELECT 1 FROM pull p, json_each(p.labels) has, json_each(:labels) asked
          WHERE p.repo_id = :repo AND p.number = s.pr AND has.value = asked.value COLLATE NOCASE))
-- A position counts along one branch, so each source branch's changes stay together.
ORDER BY b.status <> 'active', b.rank, b.name, l.branch IS NOT r.default_branch,
         l.branch NULLS LAST, l.position, l.merged_at, s.pr;
