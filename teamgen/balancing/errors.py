"""Why there is no split. These are for the user to put right, unlike bugs."""


class CannotSplitError(Exception):
    pass


class RulesConflictError(CannotSplitError):
    def __init__(
        self, rules: tuple[int, ...], outright: bool = False, smallest: bool = True, tier: int | None = None
    ) -> None:
        super().__init__(rules, outright, smallest, tier)
        # Indices of rules that cannot all hold.
        self.rules = rules
        # They contradict each other, however many teams there are and however large.
        self.outright = outright
        # Without any one of them the rest can hold. False if the search could not make sure of that.
        self.smallest = smallest
        # The tier in whose teams they cannot hold.
        self.tier = tier


class GaveUpError(CannotSplitError):
    """The search found neither a split that keeps the rules nor a proof that there is none."""
