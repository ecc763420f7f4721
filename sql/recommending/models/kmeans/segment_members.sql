-- One row per user, with their segment and the cosine between their profile and its centroid.
select scenario, segment, user_key, round(cosine, 6) as cosine
from {{ assignment }}
