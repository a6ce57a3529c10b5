"""The package's exception."""


class Error(ValueError):
    """The library rejected an argument or an operation. `status` is the status code from whom.h."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status
