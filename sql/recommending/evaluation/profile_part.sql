-- One row per rating of a test user, of the known part or of the hidden part.
select scenario, user_key, item_key, points
from {{ drawn }}
where is_hidden = {{ is_hidden }}
