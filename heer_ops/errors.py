"""Errors that a user can mend."""


class UserError(Exception):
    """A mistake in the input or the settings. The message is one line: the cause, then the remedy."""


class EmptyFileError(UserError):
    """A well-formed file that holds no rows, such as a feed on a day with no news."""
