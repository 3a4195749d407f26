-- A patch that was never asked for, as most on the default branch, has no lookup.
SELECT s.pr, s.sha, s.title, s.url, k.saved_at, c.id, k.saved_at > r.github_time - :awaited_for
FROM lookup k INDEXED BY lookup_absent
CROSS JOIN repo r ON r.id = :repo
CROSS JOIN change c ON c.id = CASE k.kind
    WHEN 'pull-files' THEN (SELECT id FROM change WHERE repo_id = :repo AND pr = k.subject + 0)
    WHEN 'commit-files' THEN (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = k.subject) END
CROSS JOIN landing l ON l.change_id = c.id AND (NOT l.compared OR l.role = 'merge')
CROSS JOIN changes s ON s.id = c.id
LEFT JOIN branch_commit b ON b.repo_id = :repo AND b.sha = l.sha AND b.branch = :branch
WHERE k.repo_id = :repo AND k.outcome = 'absent'
  AND iif(b.sha IS NOT NULL, b.released_in IS NULL,
          -- Where only release branches are tagged, one that inherited it has released it.
          l.branch = :branch AND l.released_in IS NULL
          AND NOT EXISTS (SELECT 1 FROM release WHERE repo_id = :repo
                          AND branch IN (SELECT value FROM json_each(l.inherited_by))))
  AND NOT EXISTS (SELECT 1 FROM decision
                  WHERE repo_id = :repo AND change_id = c.id AND branch = :branch
                    AND kind = 'waive' AND forgotten_at IS NULL)
ORDER BY l.merged_at, c.id;
