-- Decisions, and the comments that make them.

-- name: list_unread_commands
-- Where the token cannot see permissions, the author's association with the repository stands in. A
-- member of an organisation may have no more than read access.
SELECT k.comment_id AS id, k.lines, k.refused, coalesce(c.body, '') AS body, c.author, c.created_at,
       c.number,
       c.author IS NOT NULL
           AND coalesce(c.may_write, c.association IN ('OWNER', 'MEMBER', 'COLLABORATOR')) AS may_decide,
       coalesce(c.may_write, c.association = 'OWNER') AS may_lift,
       EXISTS (SELECT 1 FROM pull WHERE repo_id = :repo AND number = c.number) AS is_on_pull,
       EXISTS (SELECT 1 FROM post
               WHERE repo_id = :repo AND kind = 'issue' AND remote_id = c.number) AS is_on_our_issue
FROM command k INDEXED BY command_unread
LEFT JOIN comment c ON c.repo_id = :repo AND c.id = k.comment_id
WHERE k.repo_id = :repo AND k.is_unread
ORDER BY c.created_at, k.comment_id;

-- name: begin_commands
SAVEPOINT commands;

-- name: drop_commands
ROLLBACK TO commands;

-- name: end_commands
RELEASE commands;
UPDATE command SET is_unread = 0, lines = :lines, refused = :refused
WHERE repo_id = :repo AND comment_id = :id;

-- name: undo_commands
UPDATE decision
SET edited_out = 1, forgotten_by = coalesce(forgotten_by, decided_by),
    forgotten_at = coalesce(forgotten_at, max(:now, decided_at)),
    forgotten_in = iif(forgotten_at IS NULL, :comment, forgotten_in)
WHERE repo_id = :repo AND comment_id = :comment;
-- A decision that its own comment no longer makes stays out.
UPDATE decision
SET forgotten_by = iif(edited_out, decided_by, NULL), forgotten_at = iif(edited_out, forgotten_at, NULL),
    forgotten_in = iif(edited_out, comment_id, NULL)
WHERE repo_id = :repo AND forgotten_in = :comment;

-- name: overrule_commands
UPDATE decision
SET forgotten_by = later.forgotten_by, forgotten_at = later.forgotten_at,
    forgotten_in = later.forgotten_in
FROM decision later
WHERE decision.repo_id = :repo AND decision.comment_id = :comment AND decision.forgotten_at IS NULL
  AND later.repo_id = :repo AND later.change_id = decision.change_id
  AND later.branch = decision.branch
  AND (later.forgotten_at, later.forgotten_in) > (decision.decided_at, :comment)
  AND NOT (later.edited_out AND later.forgotten_in IS later.comment_id);

-- name: lapse_replaced_waivers
-- A waiver that a deferral has replaced must not come back when that ends.
UPDATE decision SET lapsed_with = later.lapsed_with, lapsed_at = later.lapsed_at
FROM decision later
WHERE later.repo_id = :repo AND later.lapsed_at IS NOT NULL AND later.forgotten_at IS NULL
  AND (decision.repo_id, decision.change_id, decision.branch) = (later.repo_id, later.change_id, later.branch)
  AND decision.kind = 'waive' AND decision.lapsed_at IS NULL AND decision.forgotten_at IS NULL
  AND (later.decided_at, later.id) > (decision.decided_at, decision.id);

-- name: add_decision
-- A deferral waits for the release after the last that we saw before it. A tag has no date, and its
-- commit's will not do: a candidate is voted on for days, a fix is deferred, and then comes the tag.
INSERT INTO decision (repo_id, change_id, branch, kind, target, after_tag, reason, decided_by,
                      decided_at, comment_id)
VALUES (:repo, :change, :branch, :kind, :target,
        (SELECT r.tag
         FROM release r
         LEFT JOIN ref t ON t.repo_id = :repo AND t.kind = 'tag' AND t.name = r.tag
         WHERE :kind = 'defer' AND r.repo_id = :repo AND r.branch = :branch AND r.is_final
           AND (:as_of IS NULL OR t.seen_at < :as_of)
         ORDER BY r.position DESC LIMIT 1),
        :reason, :decided_by, :decided_at, :comment_id);

-- name: forget_decisions
UPDATE decision SET forgotten_by = :decided_by, forgotten_at = :decided_at, forgotten_in = :comment_id
WHERE repo_id = :repo AND change_id = :change AND branch = :branch
  AND forgotten_at IS NULL AND lapsed_at IS NULL AND (:as_of IS NULL OR decided_at <= :as_of)
RETURNING id;

-- name: list_linked_targets
-- In the past, a link that is rejected now may not have been, and a later backport was not there.
SELECT coalesce('' || c.pr, c.sha)
FROM link k
JOIN change c ON c.id = k.backport_id
LEFT JOIN pull p ON p.repo_id = :repo AND p.number = c.pr
WHERE k.repo_id = :repo AND k.source_id = :change AND k.branch = :branch
  AND iif(:as_of IS NULL, k.status <> 'rejected',
          coalesce(p.created_at, k.backported_at, 0) <= :as_of)
-- What `link` said may not be analysed yet.
UNION
SELECT target FROM decision
WHERE repo_id = :repo AND change_id = :change AND branch = :branch AND kind = 'link'
  AND forgotten_at IS NULL AND decided_at <= :as_of;

-- name: find_commit_on_branch
-- Two rows are enough to show that an abbreviation is ambiguous. No hexadecimal digit follows 'f'.
SELECT sha FROM branch_commit
WHERE repo_id = :repo AND branch = :branch AND sha >= :prefix AND sha < :prefix || 'g'
-- The default branch's commits are known by the changes that they landed.
UNION
SELECT sha FROM landing
WHERE repo_id = :repo AND branch = :branch AND sha >= :prefix AND sha < :prefix || 'g'
UNION
SELECT p.sha FROM pull_landing p CROSS JOIN landing l USING (change_id)
WHERE p.repo_id = :repo AND l.branch = :branch AND p.sha >= :prefix AND p.sha < :prefix || 'g'
LIMIT 2;

-- name: find_change_on_branch
SELECT 1 FROM branch_commit WHERE repo_id = :repo AND branch = :branch AND change_id = :change
UNION ALL
SELECT 1 FROM landing WHERE change_id = :change AND branch = :branch
LIMIT 1;
