-- Exactly one arm of `chosen` runs, so that what blocks is found by its index, and not by a scan.
WITH chosen (id, branch) AS (
    SELECT c.id, b.name FROM change c JOIN branch b USING (repo_id)
    WHERE repo_id = :repo AND c.pr = :pr AND NOT b.is_default
    UNION ALL
    SELECT change_id, branch FROM verdict INDEXED BY verdict_blocking
    WHERE repo_id = :repo AND blocking AND :pr IS NULL AND :blocking
    UNION ALL
    SELECT change_id, branch FROM verdict WHERE repo_id = :repo AND :pr IS NULL AND NOT :blocking
)
SELECT r.name, s.pr, s.title, s.author, s.url, l.merged_at, c.branch,
       coalesce(v.state, (SELECT 'inherited' FROM json_each(l.inherited_by) WHERE value = c.branch)),
       v.blocking AND r.tracked AND b.status = 'active', v.wanted_by, v.wanted_at, v.wanted_because,
       v.evidence, v.partial, k.pr, v.backport_sha, v.backported_at, v.released_in, v.note,
       iif(v.state IN ('missing', 'likely', 'candidate') OR (v.state = 'reverted' AND v.wanted),
           'git cherry-pick -x ' || l.pick, NULL),
       v.wanted,
       EXISTS (SELECT 1 FROM decision d
               WHERE d.repo_id = :repo AND d.change_id = c.id AND d.branch = c.branch
                 AND d.kind = 'waive' AND d.forgotten_at IS NULL),
       b.status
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
ORDER BY b.status <> 'active', b.rank, b.name, l.position NULLS LAST, l.merged_at, s.pr;
