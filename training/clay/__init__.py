"""Creatures modelled in the round, so that they can be seen from any side in any pose.

Our drawings show each body once, facing us. These teach backs, profiles and limbs that cross.
"""
