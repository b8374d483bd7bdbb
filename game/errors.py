"""The one kind of exception that is not a bug."""


class UserError(Exception):
    """Something that a person gave us cannot be used. The text names the cause, and is all that they see."""
