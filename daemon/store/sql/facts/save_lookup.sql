INSERT INTO lookup (repo_id, kind, subject, version, outcome, answer, answer_at, tries, retry_at)
VALUES (:repo, :kind, :subject, :version, :outcome, :answer, :answer_at, :tries, :retry_at);
