"""The steps of `fit_judge.py`."""
