"""The one exception family: each message is a single line that names the cause."""


class RedolentError(Exception):
    """Something the user can put right."""


class InputError(RedolentError):
    """A file, table or option that cannot be used."""


class StoreError(RedolentError):
    """A store that is missing, busy, damaged or of another format."""


class QueryError(RedolentError):
    """A query, or one of its parameters, that cannot be run."""


class StoreBusyError(StoreError):
    """Another writer has the store."""
