-- Exactly one arm of `chosen` runs, so that what blocks is found by its index, and not by a scan.
WITH chosen (pr, branch) AS (
    SELECT :pr, name FROM branch WHERE repo_id = :repo AND :pr IS NOT NULL
    UNION ALL
    SELECT pr, branch FROM verdict INDEXED BY verdict_blocking
    WHERE repo_id = :repo AND blocking AND :pr IS NULL AND :blocking
    UNION ALL
    SELECT pr, branch FROM verdict WHERE repo_id = :repo AND :pr IS NULL AND NOT :blocking
)
SELECT r.name, c.pr, p.title, p.author, p.url, l.merged_at, c.branch,
       coalesce(v.state, (SELECT 'inherited' FROM json_each(l.inherited_by) WHERE value = c.branch)),
       v.blocking AND r.tracked AND b.status = 'active', v.wanted_by, v.wanted_at, v.wanted_because,
       v.evidence, v.partial, v.backport_pr, v.backport_sha, v.backported_at, v.released_in, v.note,
       iif(v.state IN ('missing', 'likely', 'candidate') OR (v.state = 'reverted' AND v.wanted),
           'git cherry-pick -x ' || l.pick, NULL),
       v.wanted,
       EXISTS (SELECT 1 FROM decision d
               WHERE d.repo_id = :repo AND d.pr = c.pr AND d.branch = c.branch
                 AND d.kind = 'waive' AND d.forgotten_at IS NULL),
       b.status
FROM chosen c
CROSS JOIN repo r ON r.id = :repo
CROSS JOIN branch b ON b.repo_id = :repo AND b.name = c.branch
CROSS JOIN pull p ON p.repo_id = :repo AND p.number = c.pr
LEFT JOIN verdict v ON v.repo_id = :repo AND v.pr = c.pr AND v.branch = c.branch
LEFT JOIN landing l ON l.repo_id = :repo AND l.pr = c.pr
WHERE (:branch IS NULL OR c.branch = :branch)
  AND (NOT :blocking OR (r.tracked AND b.status = 'active'))
  AND (:author IS NULL OR p.author = :author COLLATE NOCASE)
  AND (:states IS NULL OR instr(:states, ',' || v.state || ','))
  AND (:wanted_by IS NULL OR instr(:wanted_by, ',' || v.wanted_by || ','))
  AND (:evidence IS NULL OR instr(:evidence, ',' || v.evidence || ','))
  AND (:released_in IS NULL OR (v.state = 'done' AND v.released_in = :released_in))
  AND (NOT :unreleased OR (v.state = 'done' AND v.released_in IS NULL))
ORDER BY b.status <> 'active', b.rank, b.name, l.position NULLS LAST, l.merged_at, c.pr;
