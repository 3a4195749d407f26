SELECT id, kind, subject, version, outcome = 'absent', outcome = 'truncated', answer, answer_at,
       saved_at IS NULL
FROM lookup
WHERE repo_id = :repo AND outcome <> 'failing'
ORDER BY kind, subject;
