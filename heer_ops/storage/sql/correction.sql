-- Withdraws or restores the articles that `names` asks for, as a landing of its own.
create view asked_for as select unnest(getvariable('names')) as name;

create table new_withdrawn as
select article_key, landing, day, article_id, source, published, file
from record
where case getvariable('action')
    when 'withdraw article' then article_id in (from asked_for)
    when 'withdraw file' then file in (from asked_for)
end;

create table new_articles as
select * exclude (file_order) replace (getvariable('landing')::integer as landing)
from landed_articles
semi join barred using (article_key)
where getvariable('action') = 'restore article' and article_id in (from asked_for)
qualify landed_articles.landing = max(landed_articles.landing) over (partition by article_key);

create view new_barred as
select article_key, day, true as is_barred from new_withdrawn where getvariable('action') = 'withdraw article'
union all
select article_key, day, false from new_articles;

create view unmatched as
from asked_for
except
select if(getvariable('action') = 'withdraw file', file, article_id) from new_withdrawn
except
select article_id from new_articles;
