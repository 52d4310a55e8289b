-- What a landing does to each day's count and checksum.
select
    coalesce(day::varchar, ''),
    sum(change),
    bit_xor(stable_key(concat_ws(' ', article_key, article_id, source, epoch_us(published))))
from (
    select day, article_key, article_id, source, published, 1 as change from new_articles
    union all
    select day, article_key, article_id, source, published, -1 as change from new_withdrawn
)
group by day;
