"""The one error of the file loaders."""


class FileError(OSError):
    """A file cannot be read or written at all. The message names the file and the cause."""
