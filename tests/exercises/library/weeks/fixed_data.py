"""The key of a library exercise whose givens a set has fixed."""

import json


def fixed_key(issued, name, **given):
    work = issued(json.dumps({"exercises": [{"use": name, "given": given}]}))
    return {part: entry["value"] for part, entry in work.key()["parts"].items()}
