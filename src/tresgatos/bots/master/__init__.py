"""The level ``master``: a network learnt by self-play, and a search where it can't decide."""
