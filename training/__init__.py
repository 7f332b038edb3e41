"""Teaching the picture model's heads from our own drawings: `python -m training`."""
