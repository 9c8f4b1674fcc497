"""What goes wrong on the way to a runtime."""

from levelmill import LevelmillError


class BundleError(LevelmillError):
    """The bundle could not be built, or does not work."""

    code = "bundle"
