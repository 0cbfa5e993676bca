# PASS: the reference, as a hook.
name: sound
auto: {hook: [skillsearch, hook, --host-id, sound]}
commands:
  installed: [skillsearch, installed, --json]
  uninstall: [skillsearch, uninstall, "${ORIGIN}"]
