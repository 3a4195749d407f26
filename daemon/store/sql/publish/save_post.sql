UPDATE post
SET presence = :presence, remote_id = :remote_id, shown = :shown, held_until = :held_until,
    failures = :failures, problem = :problem
WHERE id = :id;
