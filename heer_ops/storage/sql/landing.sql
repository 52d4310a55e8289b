-- Compares the rows that have just `arrived` with the `record`.

-- Whether two readings can be of one date: without it, in another zone, or with day and month swapped.
create macro is_same_date(a, b) as
    a is null or b is null
    or abs(epoch(a) - epoch(b)) < 86400
    or (year(a) = year(b) and month(a) = day(b) and day(a) = month(b));

create table keyed as
with stories as (
    select *, stable_key(lower(title) || chr(10) || lower(text)) as story_key from arrived
)
select
    * replace (coalesce(day, getvariable('arrival_day_')::date) as day, coalesce(source, file) as source),
    -- The same headline on another day is another story. An undated one is the same on any day.
    stable_key(concat(story_key, ' ', day)) as article_key
from stories;

-- The rows that are another reading of an old article, as after a change of time zone, date order or columns.
create macro readings_of(articles) as table
with old as (from query_table(articles))
select old.article_key, old.landing, old.day, old.published, keyed.rowid as row_id
from old
inner join keyed on old.story_key = keyed.story_key and is_same_date(old.published, keyed.published)
union
select old.article_key, old.landing, old.day, old.published, keyed.rowid as row_id
from old
inner join keyed
    on (old.file, old.line, old.title) = (keyed.file, keyed.line, keyed.title)
    and old.title <> ''
    and is_same_date(old.published, keyed.published);

create view replaceable as from record where getvariable('is_rereading_')::boolean;

create table reread as from readings_of('replaceable');

-- Undated news keeps the day on which it first arrived.
update keyed set day = reread.day
from reread
where keyed.rowid = reread.row_id and keyed.published is null and reread.published is null;

-- A last row that is gone from a file that has only grown was read while it was being written.
create table cut_off as
from (
    from record
    semi join grown using (file, file_stamp)
    qualify line = max(line) over (partition by file)
)
anti join keyed using (article_key);

create table new_withdrawn as
select article_key, landing, day, checksum_of(record) as checksum, false as is_with_its_file
from record
where getvariable('is_rereading_')::boolean
    and (
        (article_key, landing) in (select (article_key, landing) from reread)
        or (file, file_stamp) in (select distinct (file, file_stamp) from keyed)
    )
union
select article_key, landing, day, checksum_of(cut_off), false from cut_off;

-- An article that was withdrawn by name stays out, however often the feed brings it, and however it is read.
create view barred_articles as from landed_articles semi join barred using (article_key);

create table barred_rows as from readings_of('barred_articles');

create table firsts as
select arg_min(rowid, (published is null, published, file, line, rowid)) as row_id
from keyed
group by article_key;

create table landed_before as
select article_key, file
from record
semi join keyed using (article_key)
anti join new_withdrawn using (article_key, landing);

create view new_articles as
select
    article_key,
    coalesce(id, printf('%015x', article_key)) as article_id,
    published, day, title, text, source, story_key, file, file_stamp, line,
    getvariable('landing_')::integer as landing
from keyed
semi join firsts on keyed.rowid = firsts.row_id
anti join landed_before using (article_key)
anti join barred using (article_key)
anti join barred_rows on keyed.rowid = barred_rows.row_id;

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
