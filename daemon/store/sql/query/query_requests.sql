SELECT q.kind, c.pr, c.title, c.url, nullif(q.branch, ''), q.because, c.sha
FROM loose_request q
CROSS JOIN changes c ON c.id = q.change_id
WHERE q.repo_id = :repo AND (:kinds IS NULL OR instr(:kinds, ',' || q.kind || ','))
  AND (:change IS NULL OR q.change_id = :change) AND (:branch IS NULL OR q.branch = :branch)
  AND (SELECT d.kind <> 'want' FROM decision d
       WHERE d.repo_id = :repo AND d.change_id = q.change_id AND d.branch = q.branch
         AND d.kind IN ('waive', 'defer', 'want') AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
       ORDER BY d.decided_at DESC, d.id DESC LIMIT 1) IS NOT 1
ORDER BY q.kind, q.branch, iif(q.kind = 'unclear', q.because, NULL), c.pr, c.sha;
