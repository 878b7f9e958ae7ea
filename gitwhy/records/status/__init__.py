"""Reads a record's status, in four steps.

`layouts` finds the places where a status is stated. `claims` finds the status words that count in each line of a place.
`resolving` makes one status of a place's claims. `reading` compares the places, and is the entry point.
"""
