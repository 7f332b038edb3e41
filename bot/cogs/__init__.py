"""Slash commands and controls: read the options, call the service, reply."""
