# INCONCLUSIVE: the tool is sound, but under --model memory the model never calls it.
name: unasked
on_demand: {mcp: [skillsearch, mcp, --host-id, unasked]}
commands:
  installed: [skillsearch, installed, --json]
  uninstall: [skillsearch, uninstall, "${ORIGIN}"]
