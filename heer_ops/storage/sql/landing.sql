-- Compares the rows that have just `arrived` with the `record`.

-- MD5, since DuckDB's own hash may change between versions.
create macro stable_key(text) as ('0x' || left(md5(text), 15))::bigint;

create table keyed as
with stories as (
    select *, stable_key(lower(title) || chr(10) || lower(text)) as story_key from arrived
)
select
    * replace (coalesce(day, getvariable('arrival_day')::date) as day),
    -- The same headline on another day is another story. An undated one is the same on any day.
    stable_key(concat(story_key, ' ', day)) as article_key
from stories;

create table firsts as
select arg_min(rowid, (published is null, published, file, line, rowid)) as row_id
from keyed
group by article_key;

create table landed_before as
select article_key, file from record semi join keyed using (article_key);

create view new_articles as
select
    article_key,
    coalesce(id, printf('%015x', article_key)) as article_id,
    coalesce(source, file) as source,
    published, day, title, text, story_key, file, file_stamp, line,
    getvariable('landing')::integer as landing
from keyed
semi join firsts on keyed.rowid = firsts.row_id
anti join landed_before using (article_key);

-- After a change of time zone, date order or columns, the new reading replaces the old one.
create table new_withdrawn as
select article_key, landing, day
from record
where getvariable('is_rereading')
    and article_key not in (select article_key from keyed)
    and (
        story_key in (select story_key from keyed)
        or (file, file_stamp) in (select distinct (file, file_stamp) from keyed)
    );

create view day_changes as
select coalesce(day::varchar, ''), sum(change), bit_xor(article_key)
from (
    select day, article_key, 1 as change from new_articles
    union all
    select day, article_key, -1 as change from new_withdrawn
)
group by day;

-- A row that an earlier reading of the same file brought is no duplicate: the file has only grown.
create view file_counts as
select
    keyed.file,
    coalesce(keyed.day::varchar, ''),
    count(*),
    count(*) filter (firsts.row_id is null or landed_before.file <> keyed.file)
from keyed
left join firsts on keyed.rowid = firsts.row_id
left join landed_before using (article_key)
group by keyed.file, keyed.day;
