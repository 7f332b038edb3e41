"""One call and one transaction per user action, and who may do what.

An action is a function that takes a `Seat`, opens a `Table` with it, and returns plain values.
"""
