with totals as (
    select word_id, min(word) as word, sum(n_uses) as n_uses
    from {{ source('word_counts') }}
    group by word_id
)

select
    word_id,
    word,
    n_uses,
    -- A share, not a count: a day of a few thousand words keeps them all.
    n_uses < {{ var('rare_word_share') }} * (select sum(n_uses) from {{ source('word_counts') }}) as is_rare
from totals
