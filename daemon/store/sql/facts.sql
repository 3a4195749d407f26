-- Stores what GitHub or the mirror said.

-- name: save_comment
-- A command outlives its author's right to give one, but they cannot reword it any more: that edit
-- is ignored.
INSERT INTO comment (repo_id, id, number, author, association, may_write, created_at, body)
VALUES (:repo, :id, :number, :author, :association, :may_write, :created_at, :body)
ON CONFLICT (repo_id, id) DO UPDATE
SET body = :body, association = :association, may_write = :may_write
WHERE body <> :body
  AND NOT (:is_command
           AND coalesce(may_write, association IN ('OWNER', 'MEMBER', 'COLLABORATOR'))
           AND NOT coalesce(:may_write, :association IN ('OWNER', 'MEMBER', 'COLLABORATOR')));

-- name: delete_comment
DELETE FROM comment WHERE repo_id = :repo AND id = :id;

-- name: read_comment_body
SELECT body FROM comment WHERE repo_id = :repo AND id = :id;

-- name: list_comments_to_confirm
-- First those that may still change a verdict. Chance orders them, so that each gets its turn.
WITH deciding (id) AS MATERIALIZED (
    SELECT k.comment_id
    FROM decision d
    JOIN command k ON k.repo_id = :repo AND k.comment_id IN (d.comment_id, d.forgotten_in)
    WHERE d.repo_id = :repo AND lapsed_at IS NULL AND NOT edited_out
      AND branch IN (SELECT name FROM branch WHERE repo_id = :repo AND status = 'active')
    UNION
    SELECT comment_id FROM command WHERE repo_id = :repo AND refused <> ''
)
SELECT m.id, m.created_at, m.body
FROM comment m
WHERE m.repo_id = :repo AND (NOT :only_deciding OR m.id IN deciding)
ORDER BY EXISTS (SELECT 1 FROM deciding WHERE id = m.id) DESC,
         EXISTS (SELECT 1 FROM change c
                 JOIN verdict v ON v.repo_id = :repo AND v.change_id = c.id
                 WHERE c.repo_id = :repo AND c.pr = m.number AND v.blocking) DESC,
         NOT EXISTS (SELECT 1 FROM pull p
                     WHERE p.repo_id = :repo AND p.number = m.number AND p.state <> 'open') DESC,
         random();

-- name: open_gap
INSERT INTO history_gap (repo_id, sha, child_at, pages_owed)
SELECT :repo, :sha, :child_at, :pages_owed
WHERE NOT EXISTS (SELECT 1 FROM git_commit WHERE repo_id = :repo AND sha = :sha)
ON CONFLICT DO UPDATE
SET child_at = max(child_at, :child_at), pages_owed = max(pages_owed, :pages_owed);

-- name: close_gap
DELETE FROM history_gap WHERE repo_id = :repo AND sha = :sha;

-- name: save_commit
INSERT INTO git_commit (repo_id, sha, parents, committed_at, author, message)
VALUES (:repo, :sha, :parents, :committed_at, :author, :message)
ON CONFLICT DO NOTHING;

-- name: find_next_gap
SELECT sha, pages_owed FROM history_gap
WHERE repo_id = :repo AND (pages_owed > 0 OR child_at >= :read_since)
ORDER BY pages_owed DESC, child_at DESC
LIMIT 1;

-- name: read_commit_date
SELECT committed_at FROM git_commit WHERE repo_id = :repo AND sha = :sha;

-- name: is_commit_reachable
WITH RECURSIVE ancestor (sha) AS (
    SELECT sha FROM ref WHERE repo_id = :repo AND kind = 'branch'
    UNION
    SELECT parent.value
    FROM ancestor
    JOIN git_commit c ON c.repo_id = :repo AND c.sha = ancestor.sha
    JOIN json_each('["' || replace(c.parents, ' ', '","') || '"]') parent)
SELECT 1 FROM ancestor WHERE sha = :sha LIMIT 1;

-- name: save_fingerprint
-- A PR that is pushed to while its pages are read can show a file twice.
INSERT OR REPLACE INTO fingerprint (lookup_id, path, previous_path, visible, is_new, lines, places,
                                    is_deleted)
VALUES (:lookup, :path, :previous_path, :visible, :is_new, :lines, :places, :is_deleted);

-- name: save_pull_commit
INSERT INTO pull_commit (lookup_id, position, sha, is_merge, message)
VALUES (:lookup, :position, :sha, :is_merge, :message);

-- name: delete_lookup
DELETE FROM lookup WHERE repo_id = :repo AND kind = :kind AND subject = :subject;

-- name: save_lookup
INSERT INTO lookup (repo_id, kind, subject, version, outcome, answer, answer_at, tries, retry_at,
                    saved_at)
VALUES (:repo, :kind, :subject, :version, :outcome, :answer, :answer_at, :tries, :retry_at,
        (SELECT github_time FROM repo WHERE id = :repo))
RETURNING id;

-- name: postpone_lookup
-- An answer that is asked for again stands until GitHub gives another.
UPDATE lookup SET tries = :tries, retry_at = :retry_at,
    saved_at = coalesce(saved_at, (SELECT github_time FROM repo
                                   WHERE id = :repo AND :outcome <> 'failing'))
WHERE repo_id = :repo AND kind = :kind AND subject = :subject AND version = :version
  AND (outcome = :outcome AND answer IS :answer
       OR outcome IN ('found', 'truncated') AND :outcome IN ('absent', 'failing'));

-- name: read_lookup_tries
SELECT tries FROM lookup
WHERE repo_id = :repo AND kind = :kind AND subject = :subject AND version = :version;

-- name: list_due_lookups
SELECT kind, subject, version FROM lookup
WHERE repo_id = :repo AND retry_at <= :now
ORDER BY retry_at
LIMIT :most;

-- name: compare_stored_pull
SELECT 1 AS is_stored, updated_at, (labels, milestone) IS NOT (:labels, :milestone) AS has_other_marks,
       (state, base) IS NOT (:state, :base) AS has_moved
FROM pull WHERE repo_id = :repo AND number = :number;

-- name: is_pull_bystander
-- An open PR to the default branch that nothing marks, names or rests on changes no conclusion.
-- Its references are still those of its earlier text: parse_texts() weighs the new ones.
SELECT 1
FROM repo r
CROSS JOIN pull p ON p.repo_id = r.id AND p.number = :number
CROSS JOIN change c ON c.repo_id = r.id AND c.pr = p.number
WHERE r.id = :repo AND r.revision = r.analysed_revision
  AND p.state = 'open' AND p.base = r.default_branch AND p.labels = '[]' AND p.milestone IS NULL
  AND NOT EXISTS (SELECT 1 FROM git_commit WHERE repo_id = :repo AND sha = p.head_sha)
  AND NOT EXISTS (SELECT 1 FROM landing WHERE change_id = c.id)
  AND NOT EXISTS (SELECT 1 FROM verdict WHERE repo_id = :repo AND change_id = c.id)
  AND NOT EXISTS (SELECT 1 FROM verdict WHERE state = 'pending' AND repo_id = :repo AND backport_id = c.id)
  AND NOT EXISTS (SELECT 1 FROM link WHERE repo_id = :repo AND c.id IN (source_id, backport_id))
  AND NOT EXISTS (SELECT 1 FROM comment WHERE repo_id = :repo AND number = p.number)
  AND NOT EXISTS (SELECT 1 FROM reference
                  WHERE repo_id = :repo AND from_pr = p.number
                    AND (kind IN ('backport', 'revert') OR form <> 'plain'))
  AND NOT EXISTS (SELECT 1 FROM reference WHERE repo_id = :repo AND to_number = p.number)
  AND NOT EXISTS (SELECT 1 FROM reference
                  WHERE repo_id = :repo AND to_number IS NULL AND to_sha IS NOT NULL
                    AND to_sha BETWEEN substr(p.head_sha, 1, 7) AND p.head_sha);

-- name: save_pull
-- Changes nothing where only updated_at has moved, as it does with every comment.
INSERT INTO pull (repo_id, number, state, title, author, base, head, head_sha, merge_sha, labels,
                  milestone, created_at, updated_at, closed_at, merged_at, url, body, assignees)
VALUES (:repo, :number, :state, :title, :author, :base, :head, :head_sha, :merge_sha, :labels,
        :milestone, :created_at, :updated_at, :closed_at, :merged_at, :url, :body, :assignees)
ON CONFLICT (repo_id, number) DO UPDATE
SET state = :state, title = :title, author = :author, base = :base, head = :head,
    head_sha = :head_sha, merge_sha = coalesce(:merge_sha, merge_sha), labels = :labels,
    milestone = :milestone, updated_at = :updated_at, closed_at = :closed_at,
    merged_at = :merged_at, url = :url, body = :body, assignees = :assignees,
    parsed = parsed AND (title, body, head, base) IS (:title, :body, :head, :base)
WHERE (state, title, author, base, head, head_sha, merge_sha, labels, milestone, closed_at,
       merged_at, url, body, assignees)
      IS NOT (:state, :title, :author, :base, :head, :head_sha, coalesce(:merge_sha, merge_sha),
              :labels, :milestone, :closed_at, :merged_at, :url, :body, :assignees);

-- name: touch_pull
UPDATE pull SET updated_at = :updated_at WHERE repo_id = :repo AND number = :number;

-- name: add_pull_marks
INSERT INTO pull_mark (repo_id, pr, kind, name, added_at)
SELECT :repo, :number, kind, name, :added_at
FROM (SELECT 'label' AS kind, value AS name FROM json_each(:labels)
      UNION ALL SELECT 'milestone', :milestone)
WHERE name IS NOT NULL
ON CONFLICT DO UPDATE SET added_at = excluded.added_at, removed_at = NULL, missed_at = NULL
WHERE removed_at IS NOT NULL;

-- name: end_pull_marks
UPDATE pull_mark SET removed_at = :updated_at, missed_at = :missed_at
WHERE repo_id = :repo AND pr = :number AND removed_at IS NULL
  AND iif(kind = 'label', name NOT IN (SELECT value FROM json_each(:labels)),
          name IS NOT :milestone);

-- name: save_removed_label
-- A label that is on again has no `missed_at`, and stays on.
INSERT INTO pull_mark (repo_id, pr, kind, name, removed_at, missed_at)
VALUES (:repo, :number, 'label', :name, :removed_at, :removed_at)
ON CONFLICT DO UPDATE SET removed_at = :removed_at, missed_at = :removed_at WHERE missed_at < :removed_at;

-- name: save_issue
INSERT INTO issue (repo_id, number, labels, milestone, marked_at, requested, mentioned, is_declined)
VALUES (:repo, :number, :labels, :milestone, iif(:updated_at > :watched_since, :updated_at, NULL),
        :requested, :mentioned, :is_declined)
ON CONFLICT DO UPDATE
SET marked_at = iif((labels, milestone) IS (:labels, :milestone), marked_at, :updated_at),
    labels = :labels, milestone = :milestone, requested = :requested, mentioned = :mentioned,
    is_declined = :is_declined
WHERE (labels, milestone, requested, mentioned, is_declined)
      IS NOT (:labels, :milestone, :requested, :mentioned, :is_declined);

-- name: delete_issue
DELETE FROM issue WHERE repo_id = :repo AND number = :number;

-- name: list_stored_refs
SELECT r.name, r.sha, coalesce(r.tag_sha, r.sha), b.tracked
FROM ref r
LEFT JOIN branch b ON r.kind = 'branch' AND b.repo_id = :repo AND b.name = r.name
WHERE r.repo_id = :repo AND r.kind = :kind;

-- name: read_branch_head
SELECT sha FROM ref WHERE repo_id = :repo AND kind = 'branch' AND name = :name;

-- name: is_branch_spoken_of
-- Every text that a request is read from, and all that remembers a branch by its name.
SELECT 1 FROM branch WHERE repo_id = :repo AND name = :name
UNION ALL
SELECT 1 FROM request WHERE repo_id = :repo AND branch = :name
UNION ALL
SELECT 1 FROM pull WHERE repo_id = :repo AND base = :name
UNION ALL
SELECT 1
FROM (SELECT name AS words FROM pull_mark WHERE repo_id = :repo
      UNION ALL
      SELECT value FROM issue, json_each(labels) WHERE repo_id = :repo
      UNION ALL
      SELECT milestone FROM issue WHERE repo_id = :repo
      UNION ALL
      SELECT body FROM comment WHERE repo_id = :repo
      UNION ALL
      SELECT request_text FROM pull WHERE repo_id = :repo
      UNION ALL
      SELECT request_text FROM git_commit WHERE repo_id = :repo)
WHERE instr(lower(words), lower(:name))
LIMIT 1;

-- name: save_ref
INSERT OR REPLACE INTO ref (repo_id, kind, name, sha, tag_sha, seen_at)
VALUES (:repo, :kind, :name, :sha, nullif(:object_sha, :sha), :now);

-- name: delete_ref
DELETE FROM ref WHERE repo_id = :repo AND kind = :kind AND name = :name;
