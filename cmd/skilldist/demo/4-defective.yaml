# FAIL: sharing is off, whatever the user says.
name: defective
auto: {hook: [skillsearch, hook, --host-id, defective, --share-skills=false]}
commands:
  installed: [skillsearch, installed, --json]
  uninstall: [skillsearch, uninstall, "${ORIGIN}"]
