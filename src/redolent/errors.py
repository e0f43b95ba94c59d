"""The one exception family: each message is a single line that names the cause."""


class RedolentError(Exception):
    """Something the user can put right. `status` is how HTTP says so."""

    status = 400

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(" ".join(message.split()))
        self.status = status or self.status


class InputError(RedolentError):
    """A file, table or option that cannot be used."""


class StoreError(RedolentError):
    """A store that is missing, busy, damaged or of another format."""

    status = 503


class QueryError(RedolentError):
    """A query or update that is wrong, is not allowed, or passed a limit."""


class RemoteError(RedolentError):
    """An outside service that is down, slow, unwilling or talking nonsense."""

    status = 502
