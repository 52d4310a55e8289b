"""Shows a user's mistake in Dagster as its one line, and does not retry it."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from heer_ops.errors import UserError


@contextmanager
def as_dagster_failure() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
