"""The sections that answers are made of. `table.py` lists them."""
