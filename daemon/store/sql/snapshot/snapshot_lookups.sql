SELECT id, kind, subject, version, outcome = 'absent', outcome = 'truncated', answer, answer_at
FROM lookup
WHERE repo_id = :repo AND outcome <> 'failing'
ORDER BY kind, subject;
