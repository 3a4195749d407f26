UPDATE command SET is_unread = 0, lines = :lines WHERE repo_id = :repo AND comment_id = :comment;
