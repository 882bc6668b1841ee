"""The one exception that means "fix your input", as opposed to a fault of ours."""


class InputError(ValueError):
    """A bad file or parameter. The message is one line and names the cause."""
