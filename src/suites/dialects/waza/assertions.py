"""Runs in the sandbox. Exits with 1 unless every Python expression in the first argument's list is true."""

import json
import os
import re
import sys

with open(os.environ["SKILL_EVALS_VALUES"], encoding="utf-8") as file:
    values = json.load(file)

faults = []
for assertion in json.loads(sys.argv[1]):
    try:
        if not eval(assertion, {**values, "re": re}):
            faults.append(f"False: {assertion}")
    except Exception as error:
        faults.append(f"{assertion}: {error}")
sys.exit(" ".join(faults) or None)
