"""The one name that each state of a record has, wherever a person reads it."""

from gitwhy.answers.types import DecisionRow

AUTHORITY_NAMES = {"accepted": "in force", "candidate": "not accepted", "withdrawn": "withdrawn"}
CURRENCY_NAMES = {
    "active": "active",
    "needs_review": "needs review",
    "uncheckable": "names no files",
    "unknown": "not checked for changes",
    "superseded": "superseded",
    "deprecated": "deprecated",
    "rejected": "rejected",
}
_CANDIDATE_NAMES = {"none": "no status", "proposed": "proposed"}


def state_name(row: DecisionRow) -> str:
    """Returns the name of a record's currency or, for a candidate, of what its text says."""
    if row["authority"] != "candidate":
        return CURRENCY_NAMES[row["currency"]]
    if row["file"] is None:
        return f"found in a {row['provenance']}"
    if row["status"] == "accepted" and "approvals_required" in row:
        return "awaits approval"
    return _CANDIDATE_NAMES.get(row["status"], f"says {row['status']}, not committed")


def full_state_name(row: DecisionRow) -> str:
    """Returns "in force" for an accepted record, with whatever is amiss, and else the state's name."""
    if row["authority"] != "accepted":
        return state_name(row)
    return AUTHORITY_NAMES["accepted"] + ("" if row["currency"] == "active" else f", but {state_name(row)}")
