"""A lines adapter for skillconform: one JSON request in, one JSON answer out."""

import json
import sys

# Only answers may reach the real stdout. Whatever the host prints goes to stderr.
answers, sys.stdout = sys.stdout, sys.stderr

# Change this import and the call below to your host's own entry point. It takes
# a prompt and returns the text for the model, or nothing on a miss.
from my_agent import retrieve

for line in sys.stdin:
    request = json.loads(line)
    text = retrieve(request["prompt"], cwd=request["cwd"], session_id=request["session_id"])
    answer = {}
    if text:
        answer["hookSpecificOutput"] = {"hookEventName": "UserPromptSubmit", "additionalContext": text}
    print(json.dumps(answer), file=answers, flush=True)
