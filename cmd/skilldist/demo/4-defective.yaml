# FAIL: a simulated host with one of the defects that skillconform list names.
name: defective
auto: {lines: [skillconform, __defect, dedup-by-id, raven, lines]}
commands:
  installed: [skillconform, __defect, dedup-by-id, raven, installed, --json]
  uninstall: [skillconform, __defect, dedup-by-id, raven, uninstall, "${ORIGIN}"]
