-- The articles that stand. The first three views are stand-ins until a landing has written such a file.
create view if not exists landed_articles as
select
    null::bigint as article_key, null::bigint as story_key, null::integer as landing, null::date as day,
    null::varchar as file, null::varchar as file_stamp, null::bigint as line, null::varchar as title,
    null::varchar as text,
    null::varchar as article_id, null::varchar as source, null::timestamptz as published, 0 as file_order
limit 0;

create view if not exists landed_withdrawn as
select null::bigint as article_key, null::integer as landing, null::boolean as is_with_its_file limit 0;

create view if not exists landed_barred as
select null::bigint as article_key, null::boolean as is_barred, 0 as file_order limit 0;

create view barred as
select article_key from landed_barred group by article_key having arg_max(is_barred, file_order);

-- MD5, since DuckDB's own hash may change between versions.
create macro stable_key(text) as ('0x' || left(md5(text), 15))::bigint;

-- All of an article that a table can show, its casing included.
create macro checksum_of(article) as stable_key(concat_ws(
    ' ', article.article_key, article.article_id, article.source, epoch_us(article.published), article.title, article.text
));

create view record as
from landed_articles anti join landed_withdrawn using (article_key, landing);
