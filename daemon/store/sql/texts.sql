-- Titles, descriptions and messages, and the references found in them.

-- name: texts_forget
UPDATE pull SET parsed = 0 WHERE repo_id = :repo AND parsed;
UPDATE git_commit SET parsed = 0 WHERE repo_id = :repo AND parsed;
UPDATE pull_commit SET parsed = 0
WHERE parsed AND lookup_id IN (SELECT id FROM lookup WHERE repo_id = :repo);

-- name: texts_list_pulls
SELECT rowid AS row, number AS pr, title, body, head, base,
       base IS (SELECT default_branch FROM repo WHERE id = :repo) AS to_default_branch
FROM pull INDEXED BY pull_unparsed
WHERE repo_id = :repo AND NOT parsed;

-- name: texts_mark_pull
UPDATE pull SET parsed = 1, title_key = :title_key, request_text = :request_text,
                advisories = :advisories
WHERE rowid = :row;

-- name: texts_list_commits
SELECT rowid AS row, sha, message AS body
FROM git_commit INDEXED BY git_commit_unparsed
WHERE repo_id = :repo AND NOT parsed;

-- name: texts_mark_commit
UPDATE git_commit SET parsed = 1, title_key = :title_key, request_text = :request_text,
                      advisories = :advisories
WHERE rowid = :row;

-- name: texts_list_pull_commits
SELECT c.rowid AS row, CAST(l.subject AS INTEGER) AS pr, c.sha, c.message AS body
FROM pull_commit c INDEXED BY pull_commit_unparsed
CROSS JOIN lookup l ON l.id = c.lookup_id
WHERE NOT c.parsed AND l.repo_id = :repo;

-- name: texts_mark_pull_commit
UPDATE pull_commit SET parsed = 1 WHERE rowid = :row;

-- name: texts_repo_names
SELECT name FROM repo WHERE id = :repo
UNION ALL
SELECT n.name FROM repo_name n JOIN repo r ON r.id = n.repo_id
WHERE n.repo_id = :repo AND n.name <> r.name;

-- name: texts_set_rules
UPDATE repo SET parsed_rules = :rules WHERE id = :repo;

-- name: texts_add_reference
INSERT INTO reference (repo_id, from_pr, from_sha, to_repo, to_number, to_sha, kind, form,
                       found_in, partial, tentative, excerpt)
VALUES (:repo, :pr, :sha, :to_repo, :to_number, :to_sha, :kind, :form, :found_in, :partial,
        :tentative, coalesce(:excerpt, ''));

-- name: texts_drop_references
DELETE FROM reference WHERE repo_id = :repo AND from_pr IS :pr AND from_sha IS :sha;

-- name: texts_drop_orphans
-- A force push leaves behind the references of commits that the PR no longer has.
DELETE FROM reference
WHERE repo_id = :repo AND from_pr IS NOT NULL AND from_sha IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM lookup l JOIN pull_commit c ON c.lookup_id = l.id
                  WHERE l.repo_id = :repo AND l.kind = 'pull-commits'
                    AND l.subject = CAST(from_pr AS TEXT) AND c.sha = from_sha);
