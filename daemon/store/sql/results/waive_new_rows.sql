-- What a whole analysis would make of these rows, now that each has a waiver.
INSERT INTO new_link
SELECT * FROM link
WHERE repo_id = :repo AND source_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);
INSERT INTO new_request
SELECT * FROM request
WHERE repo_id = :repo AND change_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);
INSERT INTO new_verdict
SELECT * FROM verdict
WHERE repo_id = :repo AND change_id IN (SELECT change_id FROM new_scope)
  AND branch IN (SELECT name FROM new_branch);

INSERT INTO new_verdict (repo_id, change_id, branch, state, wanted, partial, is_rewritten, released_in)
SELECT :repo, s.change_id, b.name, iif(i.value IS NULL, 'waived', 'inherited'), 0, 0, 0,
       l.released_in
FROM new_scope s
JOIN new_branch b
LEFT JOIN landing l ON l.change_id = s.change_id
LEFT JOIN json_each(l.inherited_by) i ON i.value = b.name
WHERE s.change_id NOT IN (SELECT change_id FROM new_verdict) AND l.branch IS NOT b.name;

UPDATE new_verdict SET blocking = 0;
UPDATE new_verdict
SET state = 'waived', evidence = NULL, partial = 0, left_out = NULL, backport_id = NULL,
    backport_sha = NULL, backported_at = NULL, released_in = NULL, applies = NULL,
    fidelity = NULL, difference = NULL, lacking_lines = NULL,
    note = (SELECT waiver FROM new_scope s WHERE s.change_id = new_verdict.change_id)
WHERE state NOT IN ('done', 'inherited');
