"""The measuring set: labels for pictures by other people, and the code that scores on them."""
