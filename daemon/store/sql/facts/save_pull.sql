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
