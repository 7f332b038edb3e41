"""The one error family that users see."""


class Refusal(Exception):
    """A request that changed nothing. Its text names the cause and the next step.

    What users typed goes in as `{}` fields, so each front end can quote it in its own way:
    `Refusal("Nobody here is called {}.", name)`.
    """

    def __init__(self, template: str, *quoted: object) -> None:
        self.given: str | None = None  # A long text to hand back, so it need not be retyped.
        self.template = template
        self.quoted = tuple(str(value) for value in quoted)
        super().__init__(template.format(*self.quoted))

    def within(self, template: str, *quoted: object) -> "Refusal":
        """The same refusal, led by where it happened."""
        return Refusal(f"{template} {self.template}", *quoted, *self.quoted)
