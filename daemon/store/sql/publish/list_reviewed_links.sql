WITH open_link AS MATERIALIZED (
    SELECT k.*, c.pr
    FROM link k
    CROSS JOIN branch b ON b.repo_id = :repo AND b.name = k.branch AND b.status = 'active'
    CROSS JOIN change c ON c.id = k.backport_id
    WHERE k.repo_id = :repo AND k.review IS NOT NULL
)
SELECT p.head_sha, p.number, s.pr, s.sha, k.fidelity, k.difference,
       iif((SELECT d.kind <> 'want' FROM decision d
            WHERE d.repo_id = :repo AND d.change_id = k.source_id AND d.branch = k.branch
              AND d.kind IN ('waive', 'defer', 'want')
              AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
            ORDER BY d.decided_at DESC, d.id DESC LIMIT 1),
           'success', coalesce(k.review, 'success')) AS outcome
FROM pull p
LEFT JOIN open_link k ON k.pr = p.number
LEFT JOIN changes s ON s.id = k.source_id
WHERE p.repo_id = :repo AND p.state = 'open'
  AND (k.pr IS NOT NULL OR EXISTS (SELECT 1 FROM post WHERE repo_id = :repo AND kind = 'review'
                                                        AND subject = p.head_sha))
-- The outcomes' names sort the worst first.
ORDER BY p.head_sha, k.pr IS NULL, outcome, k.fidelity IS 'identical', s.pr, s.sha, p.number;
