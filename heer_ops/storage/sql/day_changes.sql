-- What a landing does to each day's count and checksum.
select coalesce(day::varchar, ''), sum(change), bit_xor(checksum)
from (
    select day, checksum_of(new_articles) as checksum, 1 as change from new_articles
    union all
    select day, checksum, -1 as change from new_withdrawn
)
group by day;
