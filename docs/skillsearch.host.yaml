# yaml-language-server: $schema=../hostsim/hostfile/host.schema.json
# The reference, tested from outside like any other host:
#   skillconform run --host docs/skillsearch.host.yaml

name: skillsearch
profiles: [core, interop, delivery, resilience, files, precedence, manager, dependencies, seeding]

auto: {hook: [skillsearch, hook]}
on_demand: {mcp: [skillsearch, mcp]}
manager: [skillsearch, mcp, --manage]

commands:
  installed: [skillsearch, installed, --json]
  uninstall: [skillsearch, uninstall, "${ORIGIN}"]
  update: [skillsearch, update, "${ORIGIN}"]
  seed: [skillsearch, seed]
  prompt: [skillsearch, prompt]

guide: ../library/guide/SKILL.md
