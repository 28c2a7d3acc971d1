"""The errors of reading and writing files."""


class FileError(OSError):
    """A file cannot be read or written at all. The message names the file and the cause."""


class RowError(ValueError):
    """One row cannot be used. The message names the cause."""
