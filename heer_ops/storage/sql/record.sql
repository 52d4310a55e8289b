-- The articles that stand. The first two views are stand-ins until a landing has written such a file.
create view if not exists landed_articles as
select
    null::bigint as article_key, null::bigint as story_key, null::integer as landing, null::date as day,
    null::varchar as file, null::varchar as file_stamp, null::bigint as line, null::varchar as title,
    null::varchar as article_id, null::varchar as source, null::timestamptz as published
limit 0;

create view if not exists landed_withdrawn as
select null::bigint as article_key, null::integer as landing limit 0;

create view record as
from landed_articles anti join landed_withdrawn using (article_key, landing);
