# Every release must open this file and schema-1.json, as they are. Add files here; never edit one.
format: 1
hosts:
  - my-agent
known:
  - host: my-agent
    mode: on_demand
    requirement: S1
    scenario: A flat bundle
    verdict: FAIL
    reason: Markers come in 1.5.
  - story: relay
    verdict: BLOCKED
    reason: CI has no Docker.
