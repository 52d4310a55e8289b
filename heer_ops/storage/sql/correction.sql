-- Withdraws or restores the articles that `names` asks for, as a landing of its own.
create view asked_for as select unnest(getvariable('names_')::json::varchar[]) as name;

create view eligible as
from record where getvariable('action_') like 'withdraw %'
union all
from landed_articles semi join barred using (article_key) where getvariable('action_') = 'restore article'
union all
from landed_articles
semi join (from landed_withdrawn where is_with_its_file) using (article_key, landing)
anti join barred using (article_key)
anti join record using (article_key)
where getvariable('action_') = 'restore file';

create table matched as
from (
    select
        *,
        unnest(
            if(getvariable('action_') like '% file', [file], [article_id, concat(article_id, '@', day)])
        ) as name
    from eligible
)
semi join asked_for using (name);

create view chosen as
from matched qualify row_number() over (partition by article_key order by landing desc) = 1;

create table new_withdrawn as
select article_key, landing, day, checksum_of(chosen) as checksum, getvariable('action_') = 'withdraw file' as is_with_its_file
from chosen
where getvariable('action_') like 'withdraw %';

create table new_articles as
select * exclude (file_order, name) replace (getvariable('landing_')::integer as landing)
from chosen
where getvariable('action_') like 'restore %';

create view new_barred as
select article_key, day, getvariable('action_') = 'withdraw article' as is_barred
from chosen
where getvariable('action_') like '% article';

create view unmatched as from asked_for anti join matched using (name);

-- Some feeds number their rows from 1 each day.
create view ambiguous as
select name, count(distinct coalesce(day::varchar, '')) as n_days, max(day)
from matched
where getvariable('action_') like '% article'
group by name
having n_days > 1;
