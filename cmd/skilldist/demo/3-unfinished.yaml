# BLOCKED: it claims the profile seeding, and declares no seed command.
name: unfinished
profiles: [core, seeding]
auto: {hook: [skillsearch, hook, --host-id, unfinished]}
commands:
  installed: [skillsearch, installed, --json]
  uninstall: [skillsearch, uninstall, "${ORIGIN}"]
